// The rows of totals under a spreadsheet's table.
#pragma once

#include "io/table/table.h"

namespace mlpviz {

// Takes off the rows at the end of a file that are labelled as the sums or means of the rows above, and notes
// it.
// A category or a class of the `trained` network is no such label.
void drop_total_rows(Table& table, const Coding& trained);

}  // namespace mlpviz
