// The first stage from a table to a dataset: which cells count, and what they mean.
#pragma once

#include "io/data/load.h"
#include "io/data/selection.h"

namespace mlpviz {

struct Description {
  ColumnChoice columns;
  Rows rows;      // to train or test on
  Coding coding;  // not yet scaled
};

// Chooses the table's columns and rows, and reads the task, the classes and the inputs' categories off them,
// unless saved weights bring those. It unifies the spellings in the table.
Description describe_table(Table& table, Source source, const DataSettings& settings, const Demands& demands,
                           Notes& notes);

// For a table to test on, with the coding of the one that is trained on.
Description describe_test_table(Table& table, const Coding& coding, const DataSettings& settings,
                                Notes& notes);

// The rows that a stored split numbers, from 0 and ascending. Refuses one that the table lacks.
Rows listed_rows(std::vector<std::size_t> numbers, const Table& table);

}  // namespace mlpviz
