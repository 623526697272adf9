#include "io/table/heading.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/error.h"
#include "core/base/text.h"
#include "io/table/cells.h"
#include "io/table/records.h"

namespace mlpviz {
namespace {

class HeadingFinder {
 public:
  HeadingFinder(const TableSample& sample, const TableFormat& format, const Coding& trained)
      : records_(sample.records),
        width_(sample.width),
        separator_(sample.separator),
        is_numeric_(width_),
        missing_(format.missing),
        had_header_(trained.format.header) {
    for (const std::string& name : column_names(trained)) expected_.insert(name_key(name));
    std::vector<int> lead_of_numbers(width_);
    for (const Record& record : std::span(records_).subspan(records_.size() / 2)) {
      for (std::size_t k = 0; fits(record) && k < width_; ++k) {
        if (!means_missing(record.cells[k], missing_))
          lead_of_numbers[k] += looks_like_number(record.cells[k]) ? 2 : -1;
      }
    }
    for (std::size_t k = 0; k < width_; ++k) is_numeric_[k] = lead_of_numbers[k] > 0;
  }

  TableHeading find(std::string_view text, std::optional<bool> has_header) const {
    const std::size_t first = first_row_or_header();
    if (first == records_.size()) return {};
    if (has_header != false) {
      if (const auto above = names_above(first)) return named_by(*above);
      if (first > 0 && names_all_but_row_names(first)) {
        TableHeading heading = named_by(first - 1);
        heading.names->insert(heading.names->begin(), "");
        return heading;
      }
      if (auto names = names_in_comment(text, records_[first]);
          names && !has_words_for_numbers(records_[first]))
        return {std::move(names), first, first};
      if (has_header == true || is_header(first)) return named_by(first);
      if (first > 0 && separator_ != ' ' && filled(records_[first - 1]) > 1 && !fits(records_[first - 1]))
        refuse("line {} has {} cells, but the rows below it have {}; if it is a title, give --no-header",
               records_[first - 1].line, records_[first - 1].cells.size(), width_);
    }
    std::size_t start = first;
    while (start > 0 && belongs_to_rows(records_[start - 1])) --start;
    return {std::nullopt, start, start};
  }

  TableHeading named_by(std::size_t place) const {
    std::vector<std::string> names = records_[place].cells;
    if (records_[place].is_marked && names[0].starts_with('#')) names[0].erase(0, 1);
    return {std::move(names), place, place + 1};
  }

 private:
  bool fits(const Record& record) const { return has_width(record.cells, width_); }

  static std::size_t filled(const Record& record) {
    return record.cells.size() - static_cast<std::size_t>(std::ranges::count(record.cells, ""));
  }

  bool is_mostly_filled(const Record& record) const { return fits(record) && filled(record) * 2 > width_; }

  // What the record holds in the columns of numbers.
  std::vector<double> numbers_of(const Record& record) const {
    std::vector<double> numbers;
    for (std::size_t k = 0; fits(record) && k < width_; ++k) {
      if (!is_numeric_[k]) continue;
      const auto number = number_in(record.cells[k], record.cells[k].contains(',') ? ',' : '.');
      if (number || looks_like_number(record.cells[k])) numbers.push_back(number.value_or(0.5));
    }
    return numbers;
  }

  bool has_words_for_numbers(const Record& record) const {
    for (std::size_t k = 0; fits(record) && k < width_; ++k) {
      if (is_numeric_[k] && !means_missing(record.cells[k], missing_) && !looks_like_number(record.cells[k]))
        return true;
    }
    return false;
  }

  // A short first row is a fault to report, not a title to pass over.
  bool belongs_to_rows(const Record& record) const {
    const auto numbers = static_cast<std::size_t>(std::ranges::count_if(record.cells, looks_like_number));
    return fits(record) ? filled(record) > 1 || width_ == 1 : numbers * 2 > record.cells.size();
  }

  // The first record with a number where the rows have numbers; in a table of text, the first full one.
  std::size_t first_row_or_header() const {
    const bool has_numbers = std::ranges::contains(is_numeric_, true);
    const auto found = std::ranges::find_if(records_, [&](const Record& record) {
      const bool is_detail = width_ > 4 && filled(record) == 2 && !looks_like_number(record.cells[0]);
      return has_numbers ? !numbers_of(record).empty() && !is_detail : is_mostly_filled(record);
    });
    if (found != records_.end()) return static_cast<std::size_t>(found - records_.begin());
    const auto any = std::ranges::find_if(records_, [&](const Record& record) { return fits(record); });
    return static_cast<std::size_t>(any - records_.begin());
  }

  // Of several lines of words, the one with the most different names: not the groups above, the units below,
  // or a row whose numbers are spoilt.
  std::optional<std::size_t> names_above(std::size_t first) const {
    std::optional<std::size_t> best;
    std::size_t most = 1;
    for (std::size_t k = 0; k < first; ++k) {
      std::set<std::string_view> names(records_[k].cells.begin(), records_[k].cells.end());
      names.erase("");
      const bool is_full = is_mostly_filled(records_[k]) || (width_ == 2 && k + 1 == first);
      const bool is_row = best && fits(records_[k]) && familiar_and_strange_words(k).first > 0;
      if (is_full && !is_row && has_words_for_numbers(records_[k]) && names.size() >= most) {
        most = names.size();
        best = k;
      }
    }
    return best;
  }

  // R writes no name above its row names.
  bool names_all_but_row_names(std::size_t first) const {
    const Record& above = records_[first - 1];
    if (above.cells.size() + 1 != width_ || filled(above) + 1 != width_ || width_ < 3) return false;
    std::set<std::string_view> row_names;
    for (const Record& record : std::span(records_).subspan(first)) {
      if (!fits(record) || !row_names.insert(record.cells[0]).second) return false;
    }
    return !is_numeric_[0] || records_[first].cells[0] == "1";
  }

  // NumPy and gnuplot write "# x y".
  std::optional<std::vector<std::string>> names_in_comment(std::string_view text, const Record& first) const {
    const std::string_view above = trimmed(text.substr(0, first.offset));
    const std::string_view line = trimmed(above.substr(above.rfind('\n') + 1));
    if (!line.starts_with('#')) return std::nullopt;
    RecordReader reader(line.substr(1), separator_);
    if (!reader.next()) return std::nullopt;
    const Record record{{reader.cells().begin(), reader.cells().end()}};
    if (!is_mostly_filled(record) || !has_words_for_numbers(record) || !numbers_of(record).empty())
      return std::nullopt;
    return record.cells;
  }

  // Over the columns of text whose words repeat: how many of the record's words come again, and how many not.
  std::pair<std::size_t, std::size_t> familiar_and_strange_words(std::size_t first) const {
    std::pair<std::size_t, std::size_t> counts;
    for (std::size_t k = 0; k < width_; ++k) {
      if (is_numeric_[k] || means_missing(records_[first].cells[k], missing_)) continue;
      std::set<std::string_view> below;
      for (const Record& record : std::span(records_).subspan(first + 1)) {
        if (fits(record)) below.insert(record.cells[k]);
      }
      if (below.contains(records_[first].cells[k])) {
        ++counts.first;
      } else if (!below.empty() && below.size() * 2 < records_.size() - first) {
        ++counts.second;
      }
    }
    return counts;
  }

  static bool counts_up(const std::vector<double>& numbers) {
    for (std::size_t k = 0; k < numbers.size(); ++k) {
      if (numbers[k] != std::floor(numbers[0]) + static_cast<double>(k)) return false;
    }
    return numbers.size() > 1;
  }

  bool has_all_expected_names(const Record& record) const {
    std::set<std::string> names;
    for (const std::string& cell : record.cells) names.insert(name_key(cell));
    return !expected_.empty() && std::ranges::includes(names, expected_);
  }

  bool is_header(std::size_t first) const {
    const Record& record = records_[first];
    const auto is_expected = [&](const std::string& cell) {
      return !looks_like_number(cell) && expected_.contains(name_key(cell));
    };
    if (std::ranges::any_of(record.cells, is_expected) || has_all_expected_names(record)) return true;
    const std::vector<double> numbers = numbers_of(record);
    const auto is_whole = [](double number) { return number == std::floor(number); };
    const auto [familiar, strange] = familiar_and_strange_words(first);
    if (numbers.empty()) {
      if (familiar == 0) return expected_.empty() || strange > 0;
      if (familiar > strange) return false;
    } else if (counts_up(numbers)) {  // names such as 0,1,2 or 2019,2020
      if (has_words_for_numbers(record)) return true;
      const std::vector<double> last = numbers_of(records_.back());
      const bool is_unlike_the_rows = strange > 0 || !std::ranges::all_of(last, is_whole);
      if (!is_unlike_the_rows || (numbers.size() < 3 && strange == 0)) return false;
    } else if (!has_words_for_numbers(record)) {  // but for names such as 400,500,label
      const bool rises = numbers.size() > 1 && std::ranges::all_of(numbers, is_whole) &&
                         std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end();
      if (!rises || strange == 0 || familiar > 0 || !expected_.empty()) return false;
    }
    if (had_header_) return *had_header_;
    std::size_t column = 0;
    while (column + 1 < width_ && (!is_numeric_[column] || looks_like_number(record.cells[column]))) ++column;
    refuse(
        "line {}, column {} ({}): this line could be the column names or a row; give --header or --no-header",
        record.line, column + 1, quoted_cell(record.cells[column]));
  }

  const std::vector<Record>& records_;
  std::size_t width_;
  char separator_;
  std::vector<bool> is_numeric_;  // [column]
  const std::vector<std::string>& missing_;
  std::optional<bool> had_header_;
  std::set<std::string> expected_;
};

}  // namespace

TableHeading find_heading(std::string_view text, const TableSample& sample, const TableFormat& format,
                          const Coding& trained) {
  const HeadingFinder finder(sample, format, trained);
  TableHeading heading = finder.find(text, format.header);
  if (!format.skip_lines || heading.title_records == 0) return heading;
  // Where the title has been skipped, only the first record can be the header.
  return heading.names ? finder.named_by(0) : TableHeading{};
}

}  // namespace mlpviz
