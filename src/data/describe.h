#pragma once

#include "data/load.h"
#include "data/selection.h"

namespace mlpviz {

// Chooses the table's columns and says what they mean, unless saved weights do. Fills in the dataset's
// coding, not yet scaled, and the settings and decisions that go with it.
ColumnChoice describe_columns(Table& table, const Demands& demands, LoadedData& loaded);

}  // namespace mlpviz
