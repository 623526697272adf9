// The largest tables.
#pragma once

#include <cstddef>

#include "core/model/limits.h"

namespace mlpviz {

// docs/data.md states these.
inline constexpr std::size_t kMostDataBytes = 4'000'000'000;
inline constexpr std::size_t kMostLineBytes = 4'000'000;
inline constexpr std::size_t kMostColumns = 50'000;
inline constexpr std::size_t kMostCells = 500'000'000;  // of a table, and of the patterns made from it
inline constexpr std::size_t kMostTruthTableBits = 20;

void check_cell_count(std::size_t rows, std::size_t columns);

}  // namespace mlpviz
