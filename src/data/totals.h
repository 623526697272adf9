#pragma once

#include "data/table.h"

namespace mlpviz {

// Takes off the rows at the end of a file that are labelled as the sums or means of the rows above, and notes
// it.
void drop_total_rows(Table& table);

}  // namespace mlpviz
