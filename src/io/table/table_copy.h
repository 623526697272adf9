// The copy that a folder keeps of a table from standard input.
#pragma once

#include <span>
#include <string>

#include "io/table/table.h"

namespace mlpviz {

// A file in the table's own format, in which only the `used` columns have values.
std::string copy_of_columns(const Table& table, std::span<const std::size_t> used);

}  // namespace mlpviz
