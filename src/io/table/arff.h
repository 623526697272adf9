// Weka's and OpenML's ARFF files, which are turned into comma-separated rows for the table reader.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/table/table.h"

namespace mlpviz {

// Whether a line near the top declares a relation or an attribute.
bool is_arff(std::string_view text);

// The rows keep their line numbers. Nominal attributes, and strings without dates, become nominal columns.
Table read_arff(std::string_view text, TableFormat format, std::size_t threads);

// All that stands above the rows in a copy of the table. Only the used columns show their values.
std::string arff_header(const Table& table, const std::vector<bool>& is_used);

std::string arff_quoted(std::string_view word);

}  // namespace mlpviz
