#include "io/table/totals.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/table/cells.h"

namespace mlpviz {
namespace {

constexpr std::size_t kFewestTerms = 4;

bool is_label_of_totals(const std::string& word) {
  static constexpr std::array<std::string_view, 9> kLabels{
      "total", "totals", "grandtotal", "sum", "average", "avg", "mean", "summe", "gesamt"};
  return std::ranges::contains(kLabels, name_key(word));
}

bool is_labelled_as_total(const Table& table, std::size_t row) {
  return std::ranges::any_of(table.columns, [&](const TableColumn& column) {
    return column.has_word(row) && is_label_of_totals(column.text(row));
  });
}

bool knows_such_a_label(const Coding& coding) {
  return std::ranges::any_of(coding.classes, is_label_of_totals) ||
         std::ranges::any_of(coding.inputs, [](const Column& input) {
           return std::ranges::any_of(input.categories, is_label_of_totals);
         });
}

// Whether the number in `row` is the sum or the mean of those above it, as far as rounding lets it be.
bool sums_up(const TableColumn& column, std::size_t row) {
  constexpr double kRounding = 0.005;
  double sum = 0;
  std::size_t numbers = 0;
  std::size_t terms = 0;
  for (const double number : std::span(column.numbers).first(row)) {
    if (std::isnan(number)) continue;
    sum += number;
    ++numbers;
    terms += number != 0 ? 1U : 0U;
  }
  const double given = column.numbers[row];
  const auto is_given = [&](double value) { return std::abs(value - given) < kRounding * std::abs(given); };
  return terms >= kFewestTerms && (is_given(sum) || is_given(sum / static_cast<double>(numbers)));
}

// A label could be a category, so a number must bear it out.
std::size_t rows_above_labelled_totals(const Table& table) {
  constexpr std::size_t kMostTotalRows = 3;
  std::size_t count = table.rows;
  while (count > 0 && table.rows - count < kMostTotalRows && is_labelled_as_total(table, count - 1)) --count;
  if (count == table.rows) return count;
  for (std::size_t row = 0; row < count; ++row) {
    if (is_labelled_as_total(table, row)) return table.rows;
  }
  const bool is_borne_out =
      std::ranges::any_of(table.columns, [&](const TableColumn& column) { return sums_up(column, count); });
  return is_borne_out ? count : table.rows;
}

}  // namespace

void drop_total_rows(Table& table, const Coding& trained) {
  if (table.format.totals == false || table.is_arff || knows_such_a_label(trained)) return;
  const std::size_t kept = rows_above_labelled_totals(table);
  if (kept == table.rows) return;
  table.notes.push_back(
      fmt::format("Dropped {} with the totals or means of the rows above; --no-totals keeps every row.",
                  rows_text(table, rows_less(all_rows(table.rows), all_rows(kept)))));
  table.rows = kept;
  table.lines.resize(kept);
  for (TableColumn& column : table.columns) {
    column.numbers.resize(kept);
    if (column.words.empty()) continue;
    column.words.resize(kept);
    if (!column.days.empty()) column.days.resize(kept);
    if (std::ranges::all_of(column.words, [](std::uint32_t word) { return word == 0; })) column.clear_words();
  }
}

}  // namespace mlpviz
