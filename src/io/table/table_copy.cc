#include "io/table/table_copy.h"

#include <set>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "io/table/cells.h"
#include "io/table/dates.h"

namespace mlpviz {
namespace {

// A row for each of the different texts.
TableColumn meanings_of(const Texts& cells, const TableFormat& format) {
  TableColumn meanings{"", std::vector(cells.texts.size(), kNoNumber), {}, {}};
  for (std::size_t k = 0; k < cells.texts.size(); ++k) {
    check_utf8(cells.texts[k]);
    const std::string cell = tidied(cells.texts[k]);
    if (cells.are_categories) {
      meanings.set_word(k, cell);
    } else if (const auto number = number_in(cell, '.')) {
      meanings.numbers[k] = *number;
      if (const std::string_view sign = unit_sign_in(cell); !sign.empty()) ++meanings.unit_signs[sign];
    } else if (!means_missing(cell, format.missing) || std::ranges::contains(format.not_missing, cell)) {
      meanings.set_word(k, cell);
      if (const auto days = days_in(cell)) {
        meanings.days.resize(cells.texts.size(), kNoNumber);
        meanings.days[k] = *days;
      }
    }
  }
  return meanings;
}

void copy_texts(const Texts& cells, std::size_t rows, const TableFormat& format, TableColumn& column) {
  TableColumn meanings = meanings_of(cells, format);
  const auto of_each_row = [&]<class Value>(const std::vector<Value>& of_texts, Value gap) {
    std::vector<Value> values(rows, gap);
    for (std::size_t row = 0; row < rows; ++row) {
      if (cells.places[row] >= 0) values[row] = of_texts.at(static_cast<std::size_t>(cells.places[row]));
    }
    return values;
  };
  column.numbers = of_each_row(meanings.numbers, kNoNumber);
  if (!meanings.words.empty()) column.words = of_each_row(meanings.words, std::uint32_t{0});
  if (!meanings.days.empty()) column.days = of_each_row(meanings.days, kNoNumber);
  for (std::size_t row = 0; !meanings.unit_signs.empty() && row < rows; ++row) {
    if (!column.has_number(row)) continue;
    const std::string_view sign =
        unit_sign_in(trimmed(cells.texts[static_cast<std::size_t>(cells.places[row])]));
    if (!sign.empty()) ++column.unit_signs[sign];
  }
  column.vocabulary = std::move(meanings.vocabulary);
  column.is_nominal = column.keeps_order = cells.are_categories;
  if (!cells.are_categories) column.keep_gaps_among_numbers();
}

template <class Value>
void copy_numbers(Strided<Value> cells, std::size_t first, std::size_t end, TableColumn& column) {
  column.numbers.resize(end);
  for (std::size_t row = first; row < end; ++row) {
    const double number = column.numbers[row] = static_cast<double>(cells[row]);
    if (std::isinf(number))
      refuse("row {}, column {}: {} is not a finite number", row + 1, quoted_cell(column.name), number);
  }
}

// Neighbouring columns of an array share their cache lines, so they are taken together.
void copy_columns(std::span<const ColumnView> views, std::span<TableColumn> columns, const Table& table) {
  for (std::size_t k = 0; k < views.size(); ++k) {
    columns[k].is_date = views[k].is_date;
    columns[k].original = std::get_if<Numbers>(&views[k].cells);
    columns[k].numbers.reserve(table.rows);
    if (columns[k].original == nullptr)
      copy_texts(std::get<Texts>(views[k].cells), table.rows, table.format, columns[k]);
  }
  for_each_row_block(table.rows, [&](std::size_t first, std::size_t end) {
    for (TableColumn& column : columns) {
      if (column.original != nullptr)
        std::visit([&](auto cells) { copy_numbers(cells, first, end, column); }, *column.original);
    }
  });
  for (const double missing : numbers_among(table.format.missing, '.')) {
    for (TableColumn& column : columns) {
      std::ranges::replace(column.numbers, missing, kNoNumber);
      column.original = nullptr;
    }
  }
}

}  // namespace

Table heading_of(const TableView& view) {
  if (view.columns.size() > kMostColumns)
    refuse("{} columns are more than the limit of {}", view.columns.size(), kMostColumns);
  Table table{.format = {}, .notes = {}, .is_in_memory = true};
  std::set<std::string> names;
  for (const ColumnView& column : view.columns) {
    check_utf8(column.name);
    std::string name = tidied(column.name);
    if (name.empty()) name = placeholder_name(table.columns.size());
    if (!names.insert(name).second) refuse("two columns are named {}", quoted_cell(name));
    table.columns.push_back({std::move(name), {}, {}, {}});
  }
  return table;
}

Table copy_of(const TableView& view, const TableFormat& format, std::size_t threads) {
  constexpr std::size_t kMostTogether = 32;
  check_cell_count(view.rows, view.columns.size());
  Table table = heading_of(view);
  table.rows = view.rows;
  table.format.missing = format.missing;
  table.format.not_missing = format.not_missing;
  table.format.dates = format.dates;
  table.format.sentinels = format.sentinels;
  const std::size_t width = view.columns.size();
  if (table.rows * width < kFewestCellsForThreads) threads = 1;
  const std::size_t together = std::clamp<std::size_t>((width + threads - 1) / threads, 1, kMostTogether);
  parallel_for((width + together - 1) / together, threads, [&](std::size_t group) {
    const std::size_t count = std::min(together, width - group * together);
    copy_columns(std::span(view.columns).subspan(group * together, count),
                 std::span(table.columns).subspan(group * together, count), table);
  });
  return table;
}

}  // namespace mlpviz
