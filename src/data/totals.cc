#include "data/totals.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "data/cells.h"

namespace mlpviz {
namespace {

constexpr std::size_t kFewestTerms = 4;

bool is_labelled_as_total(const Table& table, std::size_t row) {
  static constexpr std::array<std::string_view, 9> kLabels{
      "total", "totals", "grandtotal", "sum", "average", "avg", "mean", "summe", "gesamt"};
  return std::ranges::any_of(table.columns, [&](const TableColumn& column) {
    return column.has_word(row) && std::ranges::find(kLabels, name_key(column.text(row))) != kLabels.end();
  });
}

// Whether the number in `row` is the sum of the first `count` rows, give or take a share of it; or their
// mean.
bool sums_up(const TableColumn& column, std::size_t row, std::size_t count, double share, bool or_mean) {
  double sum = 0;
  std::size_t numbers = 0;
  std::size_t terms = 0;
  for (const double number : std::span(column.numbers).first(count)) {
    if (std::isnan(number)) continue;
    sum += number;
    ++numbers;
    terms += number != 0 ? 1U : 0U;
  }
  const double given = column.numbers[row];
  const auto is_given = [&](double value) { return std::abs(value - given) < share * std::abs(given); };
  return terms >= kFewestTerms &&
         (is_given(sum) || (or_mean && is_given(sum / static_cast<double>(numbers))));
}

// A label could be a category, so a number must bear it out, as far as rounding lets it.
std::size_t rows_above_labelled_totals(const Table& table) {
  constexpr std::size_t kMostTotalRows = 3;
  std::size_t count = table.rows;
  while (count > 0 && table.rows - count < kMostTotalRows && is_labelled_as_total(table, count - 1)) --count;
  if (count == table.rows) return count;
  for (std::size_t row = 0; row < count; ++row) {
    if (is_labelled_as_total(table, row)) return table.rows;
  }
  const bool is_borne_out = std::ranges::any_of(
      table.columns, [&](const TableColumn& column) { return sums_up(column, count, count, 0.005, true); });
  return is_borne_out ? count : table.rows;
}

// Without a label every number of the last row must be a sum, and one alone could be chance.
bool ends_in_bare_sums(const Table& table) {
  const std::size_t last = table.rows - 1;
  std::size_t sums = 0;
  for (const TableColumn& column : table.columns) {
    if (!column.has_number(last)) continue;
    if (!sums_up(column, last, last, 1e-6, false)) return false;
    ++sums;
  }
  return sums > 1;
}

}  // namespace

void drop_total_rows(Table& table) {
  if (!table.is_file() || table.rows <= kFewestTerms) return;
  const std::size_t kept = ends_in_bare_sums(table) ? table.rows - 1 : rows_above_labelled_totals(table);
  if (kept == table.rows) return;
  table.notes.push_back(fmt::format("Dropped {} with the totals or means of the rows above.",
                                    rows_text(table, other_rows(all_rows(kept), table.rows))));
  table.rows = kept;
  table.lines.resize(kept);
  for (TableColumn& column : table.columns) {
    column.numbers.resize(kept);
    if (column.words.empty()) continue;
    column.words.resize(kept);
    if (std::ranges::all_of(column.words, [](std::uint32_t word) { return word == 0; })) {
      column.words.clear();
      column.vocabulary = {};
    }
  }
}

}  // namespace mlpviz
