// Splitting a table's text into records and cells.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace mlpviz {

// What a line is that begins with # or //.
struct CommentRule {
  enum class Kind { comment, row, row_if_it_fits };
  Kind kind = Kind::row;
  std::size_t width = 0;  // a row that fits has this many cells (0 for any), and no blank after its mark
};

// Whether the text begins with the mark of a comment. A spreadsheet's #DIV/0! does not.
bool is_marked_as_comment(std::string_view text);

// Whether the record has `width` cells, not counting empty ones after them.
template <class Text>
bool has_width(const std::vector<Text>& cells, std::size_t width) {
  for (std::size_t k = width; k < cells.size(); ++k) {
    if (!cells[k].empty()) return false;
  }
  return cells.size() >= width;
}

// Reads text with \n line ends record by record. It passes over empty rows, comments and code fences.
class RecordReader {
 public:
  enum class Flaw { none, stray_quote, open_quote };

  // `separator` is ' ' for runs of blanks.
  RecordReader(std::string_view text, char separator, CommentRule comments = {}, std::size_t first_line = 1);

  bool next();

  // Without quotes and surrounding blanks; valid until `next`.
  const std::vector<std::string_view>& cells() const { return cells_; }
  Flaw flaw() const { return flaw_; }
  std::size_t line() const { return line_; }      // where the record starts
  std::size_t offset() const { return offset_; }  // likewise, in bytes
  std::size_t next_line() const { return next_line_; }
  std::size_t next_offset() const { return std::min(next_offset_, text_.size()); }
  bool is_marked() const { return is_marked_; }  // the record begins as a comment would

  // Passed over so far. An empty row has separators or quotes, unlike an empty line.
  const std::vector<std::size_t>& comment_lines() const { return comment_lines_; }
  const std::vector<std::size_t>& empty_rows() const { return empty_rows_; }

 private:
  std::string_view take_line();
  std::string_view without_indent(std::string_view line) const;
  bool is_row(std::string_view marked_line) const;
  void split_plainly(std::string_view line);
  void split_quoted(std::string_view line);

  std::string_view text_;
  char separator_;
  CommentRule comments_;
  std::size_t next_offset_ = 0;
  std::size_t next_line_;
  std::size_t offset_ = 0;
  std::size_t line_ = 0;
  Flaw flaw_ = Flaw::none;
  bool is_marked_ = false;
  std::vector<std::size_t> comment_lines_;
  std::vector<std::size_t> empty_rows_;
  std::vector<std::string_view> cells_;
  std::string unquoted_;  // the cells of a quoted record, end to end
  std::vector<std::size_t> cell_ends_;
  bool record_ended_ = false;
};

}  // namespace mlpviz
