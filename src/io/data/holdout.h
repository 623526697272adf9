// Splits rows into a part to train on and a part to test on, and finds patterns that both parts hold.
#pragma once

#include <cstdint>
#include <span>

#include "io/table/table.h"
#include "mlpviz/dataset.h"

namespace mlpviz {

// Both ascending.
struct Holdout {
  Rows train;
  Rows test;
};

// Holds out `share` of the rows, and as nearly as can be of each class. Every class keeps a row to train on.
// `classes` has a number from 0 for each row of the table, or is empty.
Holdout hold_out(const Rows& rows, std::span<const double> classes, double share, std::uint64_t seed);

// How many of the patterns `sought` are, in inputs and targets, the same as one of `among`.
std::size_t count_found(const Patterns& sought, const Patterns& among);

// Whether any two patterns, of either part, are the same.
bool has_repeats(const Dataset& dataset);

}  // namespace mlpviz
