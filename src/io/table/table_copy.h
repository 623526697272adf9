// From a table in the caller's memory to one like a file's.
#pragma once

#include <algorithm>

#include "io/table/table.h"

namespace mlpviz {

// The view must outlive the copy. Refuses infinite numbers, and a name that comes twice.
Table copy_of(const TableView& view, const TableFormat& format, std::size_t threads);

// With the names alone.
Table heading_of(const TableView& view);

// Calls `visit(first, end)` for a few rows at a time, which stay in the cache while it takes their columns.
template <class Visit>
void for_each_row_block(std::size_t rows, Visit visit) {
  constexpr std::size_t kBlockRows = 256;
  for (std::size_t first = 0; first < rows; first += kBlockRows)
    visit(first, std::min(rows, first + kBlockRows));
}

}  // namespace mlpviz
