#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace mlpviz {

// Reads text with \n line ends record by record. It passes over empty rows, comments and code fences.
class RecordReader {
 public:
  enum class Flaw { none, stray_quote, open_quote };

  // `separator` is ' ' for runs of blanks. `hash_is_text` is for tables whose rows begin with #.
  RecordReader(std::string_view text, char separator, bool hash_is_text, std::size_t first_line = 1);

  bool next();

  // Without quotes and surrounding blanks; valid until `next`.
  const std::vector<std::string_view>& cells() const { return cells_; }
  Flaw flaw() const { return flaw_; }
  std::size_t line() const { return line_; }      // where the record starts
  std::size_t offset() const { return offset_; }  // likewise, in bytes

 private:
  std::string_view take_line();
  bool is_comment(std::string_view line) const;
  void split_plainly(std::string_view line);
  void split_quoted(std::string_view line);

  std::string_view text_;
  char separator_;
  bool hash_is_text_;
  std::size_t next_offset_ = 0;
  std::size_t next_line_;
  std::size_t offset_ = 0;
  std::size_t line_ = 0;
  Flaw flaw_ = Flaw::none;
  std::vector<std::string_view> cells_;
  std::string unquoted_;  // the cells of a quoted record, end to end
  std::vector<std::size_t> cell_ends_;
  bool record_ended_ = false;
};

}  // namespace mlpviz
