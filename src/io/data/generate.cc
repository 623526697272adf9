#include "io/data/generate.h"

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "io/data/formula.h"
#include "io/table/cells.h"

namespace mlpviz {
namespace {

std::size_t range_end(std::string_view text, const Parameters& parameters) {
  const double value = Formula(with_values(text, parameters), {})({});
  if (!(value >= 0 && value <= kMostTruthTableBits && value == std::floor(value)))
    refuse("'{}' must be a whole number up to {}, not {}", text, kMostTruthTableBits, short_text(value, 6));
  return static_cast<std::size_t>(value);
}

// "x{1..3}" is x1, x2 and x3.
std::vector<std::string> names_in_range(std::string_view name, const Parameters& parameters) {
  const std::size_t open = name.find('{');
  const std::size_t dots = name.find("..", open);
  if (dots == name.npos || !name.ends_with('}')) return {std::string(name)};
  const std::string_view last_text = name.substr(dots + 2, name.size() - dots - 3);
  const std::size_t first = range_end(name.substr(open + 1, dots - open - 1), parameters);
  const std::size_t last = range_end(last_text, parameters);
  if (last < first) refuse("'{}' must be at least {}", last_text, first);
  std::vector<std::string> names;
  for (std::size_t k = first; k <= last; ++k) names.push_back(fmt::format("{}{}", name.substr(0, open), k));
  return names;
}

std::vector<ColumnSpec> columns_of_formula(const std::string& formula) {
  const ColumnSpec x{"x", "uniform(-1, 1)"};
  if (mentions(formula, "y")) return {x, {"y", x.formula}, {"z", formula}};
  return {x, {"y", formula}};
}

std::size_t plain_count(const std::vector<ColumnSpec>& columns) {
  return static_cast<std::size_t>(
      std::ranges::count(columns, std::optional<std::string>(), &ColumnSpec::formula));
}

std::size_t row_count(std::size_t plain, const std::vector<std::vector<Cell>>& rows, std::size_t points) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].size() != plain)
      refuse("row {} has {} values, but there are {} columns to fill", row + 1, rows[row].size(), plain);
  }
  if (!rows.empty()) return rows.size();
  if (plain > kMostTruthTableBits)
    refuse("a truth table of {} inputs is past the limit of {}", plain, kMostTruthTableBits);
  return plain > 0 ? std::size_t{1} << plain : points;
}

void fill_from_rows(TableColumn& column, const std::vector<std::vector<Cell>>& rows, std::size_t place) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const auto* const word = std::get_if<std::string>(&rows[row][place]);
    column.numbers[row] =
        word != nullptr ? to_number(*word).value_or(kNoNumber) : std::get<double>(rows[row][place]);
    if (!column.has_number(row) && word != nullptr && !means_missing(*word))
      column.set_word(row, tidied(*word));
  }
}

// Row by row, so that asking for more points keeps the first ones.
void fill_from_formulas(Table& table, const std::vector<ColumnSpec>& columns, Random& random) {
  std::vector<std::string> names;  // the columns so far, then i and n: a column of that name wins
  std::vector<std::optional<Formula>> formulas;
  for (const ColumnSpec& column : columns) {
    formulas.emplace_back();
    if (column.formula) {
      names.insert(names.end(), {"i", "n"});
      formulas.back() = Formula(*column.formula, names, &random);
      names.resize(names.size() - 2);
    }
    names.push_back(formula_name(column.name));
  }
  std::vector<double> values(columns.size() + 2);
  for (std::size_t row = 0; row < table.rows; ++row) {
    for (std::size_t k = 0; k < columns.size(); ++k) {
      double& cell = table.columns[k].numbers[row];
      if (formulas[k]) {
        values[k] = static_cast<double>(row);
        values[k + 1] = static_cast<double>(table.rows);
        cell = (*formulas[k])(values);
        if (!std::isfinite(cell)) {
          std::string where = fmt::format("in row {}", row + 1);
          for (const std::size_t used : formulas[k]->used()) {
            if (used < k) where += fmt::format(", {} = {}", names[used], short_text(values[used], 6));
          }
          refuse("'{}' has no finite value {}", *columns[k].formula, where);
        }
      }
      values[k] = cell;
    }
  }
}

}  // namespace

std::vector<ColumnSpec> written_out_columns(const DataSettings& settings) {
  std::vector<ColumnSpec> given = settings.formula ? columns_of_formula(*settings.formula) : settings.columns;
  if (given.empty() && !settings.rows.empty()) {
    for (std::size_t k = 1; k < settings.rows[0].size(); ++k) given.push_back({fmt::format("x{}", k), {}});
    given.push_back({"y", {}});
  }
  std::vector<ColumnSpec> columns;
  std::map<std::string, std::string> lists;  // "x{1..3}" in a later formula is "x1, x2, x3"
  std::set<std::string> taken;
  for (ColumnSpec& column : given) {
    for (const auto& [range, list] : lists) {
      if (column.formula) column.formula = replaced(*column.formula, range, list);
    }
    if (column.formula) column.formula = with_values(*column.formula, settings.parameters);
    for (const std::string& name : names_in_range(column.name, settings.parameters)) {
      if (!taken.insert(name).second) refuse("there are two columns named '{}'", name);
      if (settings.parameters.contains(name)) refuse("'{}' names both a column and a parameter", name);
      if (name != column.name) lists[column.name] += (lists[column.name].empty() ? "" : ", ") + name;
      columns.push_back({name, column.formula});
    }
  }
  if (columns.size() > kMostColumns)
    refuse("there are more columns than the limit of {}", grouped_text(kMostColumns));
  return columns;
}

Table generate_table(const std::vector<ColumnSpec>& columns, const std::vector<std::vector<Cell>>& rows,
                     std::size_t points, Random random) {
  const std::size_t plain = plain_count(columns);
  if (rows.empty() && plain == columns.size()) refuse("the columns need rows, or formulas");
  Table table;
  table.rows = row_count(plain, rows, points);
  check_cell_count(table.rows, columns.size());
  std::size_t place = 0;
  for (const ColumnSpec& spec : columns) {
    TableColumn& column = table.columns.emplace_back();
    column.name = spec.name;
    column.numbers.resize(table.rows);
    if (spec.formula) continue;
    fill_from_rows(column, rows, place++);
    for (std::size_t row = rows.size(); row < table.rows; ++row)
      column.numbers[row] = static_cast<double>(row >> (plain - place) & 1U);
  }
  if (plain < columns.size()) fill_from_formulas(table, columns, random);
  return table;
}

}  // namespace mlpviz
