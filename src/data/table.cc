#include "data/table.h"

#include <algorithm>

#include "base/error.h"
#include "base/numbers.h"
#include "data/limits.h"

namespace mlpviz {

void check_cell_count(std::size_t rows, std::size_t columns) {
  if (columns > 0 && rows > kMostCells / columns)
    refuse("{} rows of {} values are more than the limit of {} values", grouped_text(rows),
           grouped_text(columns), grouped_text(kMostCells));
}

std::uint32_t Vocabulary::number_of(std::string_view word) {
  if (const auto found = numbers_.find(word); found != numbers_.end()) return found->second;
  if (words_.size() > kMostWords) return size();
  words_.emplace_back(words_.size() < kMostWords ? word : "...");
  return numbers_[words_.back()] = size();
}

std::string TableColumn::text(std::size_t row) const {
  if (has_word(row)) return vocabulary.word(words[row]);
  return has_number(row) ? exact_text(numbers[row]) : "";
}

void TableColumn::set_word(std::size_t row, std::string_view word) {
  words.resize(numbers.size());
  words[row] = vocabulary.number_of(word);
  numbers[row] = kNoNumber;
}

std::vector<std::string> Table::names() const {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const TableColumn& column : columns) names.push_back(column.name);
  return names;
}

std::string Table::place(std::size_t row) const {
  return is_file() ? fmt::format("line {}", lines[row]) : fmt::format("row {}", row + 1);
}

std::string placeholder_name(std::size_t column) { return fmt::format("column{}", column + 1); }

Rows complete_rows(const Table& table, std::span<const std::size_t> columns) {
  std::vector<bool> has_gap(table.rows);
  for (const std::size_t index : columns) {
    const TableColumn& column = table.columns[index];
    for (std::size_t row = 0; row < table.rows; ++row) {
      if (!column.has_value(row)) has_gap[row] = true;
    }
  }
  return rows_without(has_gap);
}

Rows rows_without(const std::vector<bool>& flags) {
  Rows rows;
  rows.reserve(flags.size());
  for (std::size_t row = 0; row < flags.size(); ++row) {
    if (!flags[row]) rows.push_back(row);
  }
  return rows;
}

std::string rows_text(const Table& table, const Rows& rows) {
  constexpr std::size_t kMostListed = 5;
  if (rows.size() == 1) return fmt::format("1 row ({})", table.place(rows[0]));
  std::vector<std::string> places;
  for (std::size_t k = 0; k < std::min(rows.size(), kMostListed); ++k)
    places.push_back(std::to_string(table.is_file() ? table.lines[rows[k]] : rows[k] + 1));
  if (rows.size() > kMostListed) places.emplace_back("others");
  return fmt::format("{} rows ({} {})", grouped_text(rows.size()), table.is_file() ? "lines" : "rows",
                     listed(places, "and"));
}

Rows other_rows(const Rows& rows, std::size_t count) {
  std::vector<bool> is_given(count);
  for (const std::size_t row : rows) is_given[row] = true;
  return rows_without(is_given);
}

}  // namespace mlpviz
