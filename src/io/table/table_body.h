// Reading a table's rows, on several threads.
#pragma once

#include "io/table/table.h"
#include "io/table/table_layout.h"

namespace mlpviz {

// The rows below the header. The result and any refusal are the same on any count of threads.
Table read_body(const TableLayout& layout, std::size_t threads);

}  // namespace mlpviz
