// Reads a CSV file's cells by the names of their columns.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/shell.h"

namespace mlpviz::testing {

using NamedRow = std::map<std::string, std::string>;

// The rows of a CSV file without quoted cells, each cell under its heading.
inline std::vector<NamedRow> named_rows(const Shell& shell, std::string_view file) {
  const CsvRows rows = csv_rows(shell.read(file));
  std::vector<NamedRow> named(rows.size() - 1);
  for (std::size_t row = 1; row < rows.size(); ++row) {
    for (std::size_t k = 0; k < rows[0].size(); ++k) named[row - 1][rows[0][k]] = rows[row].at(k);
  }
  return named;
}

inline double number_at(const NamedRow& row, const std::string& column) { return std::stod(row.at(column)); }

inline std::vector<std::string> column_of(const std::vector<NamedRow>& rows, const std::string& column) {
  std::vector<std::string> cells;
  cells.reserve(rows.size());
  for (const NamedRow& row : rows) cells.push_back(row.at(column));
  return cells;
}

}  // namespace mlpviz::testing
