#pragma once

#include <cstdint>
#include <span>

#include "data/encode.h"

namespace mlpviz {

// Both ascending.
struct Holdout {
  Rows train;
  Rows test;
};

// Holds out about `share` of each stratum. Rows with equal fingerprints stay together, and a stratum with two
// different rows has one on each side. `strata` and `fingerprints` have a value for every row of the table.
Holdout hold_out(const Rows& rows, std::span<const std::size_t> strata,
                 std::span<const std::uint64_t> fingerprints, double share, std::uint64_t seed);

// The same, with the classes as strata and identical rows kept together.
Holdout hold_out(const Rows& rows, const ColumnValues& values, const Coding& coding, double share,
                 std::uint64_t seed);

}  // namespace mlpviz
