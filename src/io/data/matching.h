// Finding a trained network's columns and categories in another table.
#pragma once

#include <string>
#include <vector>

#include "io/data/selection.h"
#include "mlpviz/dataset.h"

namespace mlpviz {

// Where another table has a coding's inputs and, if asked, its targets: by name under a header, else by
// place.
ColumnChoice match_columns(const Table& table, const Coding& coding, bool with_targets, Notes& notes);

// For each row, the place of its value among `categories`; kNoNumber if it is none of them. A gap has
// the value kGapCategory.
std::vector<double> category_places(const TableColumn& column, const std::vector<std::string>& categories);

}  // namespace mlpviz
