// Splits rows into parts to train, validate and test on, and finds patterns that two parts hold.
#pragma once

#include <cstdint>
#include <span>

#include "core/base/random.h"
#include "io/data/data_settings.h"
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
Holdout hold_out(const Rows& rows, std::span<const double> classes, double share, Random random);

struct TrainingRows {
  Rows train;
  Rows validation;
};

// Holds the validation part out of the rows that are not tested on, and keeps as many of the others as are
// asked for. Fewer are always among more, and have each class in about its share.
TrainingRows training_rows(Rows rows, std::span<const double> classes, const DataSettings& settings);

// How many of the patterns `sought` are, in inputs and targets, the same as one of `among`.
std::size_t count_found(const Patterns& sought, const Patterns& among);

// Whether any two patterns, of either part, are the same.
bool has_repeats(const Dataset& dataset);

}  // namespace mlpviz
