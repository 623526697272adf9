#include "io/table/records.h"

#include <csv.h>

#include <algorithm>
#include <memory>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "io/table/cells.h"
#include "io/table/table.h"

namespace mlpviz {
namespace {

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

}  // namespace

bool is_marked_as_comment(std::string_view text) {
  return text.starts_with('#') ? !starts_with_formula_error(text) : text.starts_with("//");
}

RecordReader::RecordReader(std::string_view text, char separator, CommentRule comments,
                           std::size_t first_line)
    : text_(text), separator_(separator), comments_(comments), next_line_(first_line) {}

bool RecordReader::next() {
  while (next_offset_ < text_.size()) {
    offset_ = next_offset_;
    line_ = next_line_;
    flaw_ = Flaw::none;
    const std::string_view line = take_line();
    const std::string_view start = without_indent(line);
    if (start.starts_with("```")) continue;
    split_plainly(line);
    is_marked_ = is_marked_as_comment(start);
    if (is_marked_ && !is_row(start)) {
      comment_lines_.push_back(line_);
      continue;
    }
    // A quote inside a cell, as in 5'11", is a letter like any other.
    const auto is_quoted = [](std::string_view cell) { return cell.starts_with('"'); };
    if (line.contains('"') && std::ranges::any_of(cells_, is_quoted)) split_quoted(line);
    if (flaw_ != Flaw::none || !std::ranges::all_of(cells_, &std::string_view::empty)) return true;
    if (!trimmed(line).empty()) empty_rows_.push_back(line_);
  }
  return false;
}

std::string_view RecordReader::take_line() {
  const std::string_view rest = text_.substr(next_offset_);
  const std::string_view line = rest.substr(0, rest.find('\n'));
  if (line.size() > kMostLineBytes)
    refuse("line {} is longer than the limit of {} bytes", next_line_, grouped_text(kMostLineBytes));
  next_offset_ += line.size() + 1;
  ++next_line_;
  return line;
}

std::string_view RecordReader::without_indent(std::string_view line) const {
  while (!line.empty() && is_blank(line[0]) && (line[0] != separator_ || separator_ == ' '))
    line.remove_prefix(1);
  return line;
}

bool RecordReader::is_row(std::string_view marked_line) const {
  if (comments_.kind != CommentRule::Kind::row_if_it_fits) return comments_.kind == CommentRule::Kind::row;
  const std::size_t after_mark = marked_line.find_first_not_of("#/");
  if (after_mark == marked_line.npos || marked_line[after_mark] == ' ') return false;
  const bool may_quote_separators = cells_.size() > comments_.width && marked_line.contains('"');
  return comments_.width == 0 || has_width(cells_, comments_.width) || may_quote_separators;
}

void RecordReader::split_plainly(std::string_view line) {
  cells_.clear();
  const char* const end = line.data() + line.size();
  for (const char* first = line.data();; ++first) {
    const char* const stop =
        separator_ == ' ' ? std::find_if(first, end, is_blank) : std::find(first, end, separator_);
    const char* last = stop;
    while (first < last && is_blank(*first)) ++first;
    while (first < last && is_blank(last[-1])) --last;
    if (first < last || separator_ != ' ') cells_.emplace_back(first, last);
    if (stop == end) return;
    first = stop;
  }
}

void RecordReader::split_quoted(std::string_view line) {
  const auto add_cell = [](void* cell, std::size_t length, void* data) {
    auto& reader = *static_cast<RecordReader*>(data);
    if (cell == nullptr && reader.separator_ == ' ') return;  // between two blanks of a run
    if (cell != nullptr) reader.unquoted_ += trimmed({static_cast<const char*>(cell), length});
    reader.cell_ends_.push_back(reader.unquoted_.size());
  };
  const auto end_record = [](int, void* data) { static_cast<RecordReader*>(data)->record_ended_ = true; };
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_EMPTY_IS_NULL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator_));
  unquoted_.clear();
  cell_ends_.clear();
  record_ended_ = false;

  for (std::string piece; !record_ended_ && flaw_ == Flaw::none;) {
    piece.assign(line).push_back('\n');
    if (separator_ == ' ') std::ranges::replace(piece, '\t', ' ');
    if (csv_parse(&parser, piece.data(), piece.size(), add_cell, end_record, this) != piece.size()) {
      flaw_ = Flaw::stray_quote;
    } else if (!record_ended_ && (next_offset_ >= text_.size() || next_offset_ - offset_ > kMostLineBytes)) {
      flaw_ = Flaw::open_quote;
    } else if (!record_ended_) {
      line = take_line();
    }
  }
  cells_.clear();
  if (flaw_ != Flaw::none) {  // the quote may be in a title, and must not swallow the table
    next_offset_ = std::min(text_.find('\n', offset_), text_.size()) + 1;
    next_line_ = line_ + 1;
    return;
  }
  std::size_t start = 0;
  for (const std::size_t end : cell_ends_) {
    cells_.push_back(std::string_view(unquoted_).substr(start, end - start));
    start = end;
  }
}

}  // namespace mlpviz
