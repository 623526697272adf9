#include "io/table/table.h"

#include <algorithm>
#include <iterator>
#include <numeric>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "io/table/cells.h"
#include "io/table/dates.h"

namespace mlpviz {

std::string numbered_text(std::string_view noun, std::span<const std::size_t> numbers) {
  constexpr std::size_t kMostListed = 5;
  std::vector<std::string> shown;
  for (const std::size_t number : numbers.first(std::min(numbers.size(), kMostListed)))
    shown.push_back(std::to_string(number));
  if (numbers.size() > kMostListed) shown.emplace_back("others");
  return fmt::format("{}{} {}", noun, numbers.size() == 1 ? "" : "s", listed(shown, "and"));
}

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
  if (!has_number(row)) return "";
  return is_date ? date_text(numbers[row]) : exact_text(numbers[row]);
}

void TableColumn::set_word(std::size_t row, std::string_view word) {
  words.resize(numbers.size());
  words[row] = vocabulary.number_of(word);
  numbers[row] = kNoNumber;
}

void TableColumn::clear_words() {
  words.clear();
  vocabulary = {};
}

void TableColumn::keep_gaps_among_numbers() {
  if (!std::ranges::all_of(vocabulary.words(), [](const auto& word) { return means_missing(word); })) return;
  if (std::ranges::any_of(numbers, [](double number) { return !std::isnan(number); })) clear_words();
}

std::string Table::place(std::size_t row) const {
  return is_file() ? fmt::format("line {}", lines[row]) : fmt::format("row {}", row + 1);
}

std::string placeholder_name(std::size_t column) { return fmt::format("column{}", column + 1); }

Rows complete_rows(const Table& table, std::span<const std::size_t> columns, Rows rows) {
  for (const std::size_t index : columns)
    std::erase_if(rows, [&](std::size_t row) { return !table.columns[index].has_value(row); });
  return rows;
}

std::string rows_text(const Table& table, const Rows& rows) {
  Rows numbers = rows;
  for (std::size_t& row : numbers) row = table.is_file() ? table.lines[row] : row + 1;
  return fmt::format("{} row{} ({})", grouped_text(rows.size()), rows.size() == 1 ? "" : "s",
                     numbered_text(table.is_file() ? "line" : "row", numbers));
}

Rows rows_less(const Rows& rows, const Rows& others) {
  Rows rest;
  std::ranges::set_difference(rows, others, std::back_inserter(rest));
  return rest;
}

Rows all_rows(std::size_t count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

}  // namespace mlpviz
