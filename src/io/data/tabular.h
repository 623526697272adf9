// A table as a dataset.
#pragma once

#include <functional>
#include <optional>

#include "io/data/load.h"
#include "io/table/table.h"

namespace mlpviz {

// Gives the table to test on, if there is one, once the training table's columns are known.
using TestTableSource = std::function<std::optional<Table>(const Coding&)>;

// From a table to patterns: columns, task, split, scaling. Fills in the dataset, the settings that were left
// open, and the decisions.
void dataset_from_table(Table table, const TestTableSource& test_source, const Demands& given,
                        LoadedData& loaded);

}  // namespace mlpviz
