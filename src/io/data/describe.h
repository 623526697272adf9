// The first step from a table to a dataset: which cells count, and what they mean.
#pragma once

#include "io/data/load.h"
#include "io/data/selection.h"

namespace mlpviz {

struct Selection {
  ColumnChoice columns;
  Rows rows;  // to train or test on
};

// Chooses the table's columns and rows, and says what the columns mean, unless saved weights do. Fills in the
// dataset's coding, not yet scaled, and the settings and decisions that go with it.
Selection describe_table(Table& table, const Demands& demands, LoadedData& loaded);

// The rows that a stored split numbers, from 0 and ascending. Refuses one that the table lacks.
Rows listed_rows(std::vector<std::size_t> numbers, const Table& table);

}  // namespace mlpviz
