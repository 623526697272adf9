// Finds patterns that a dataset holds more than once.
#pragma once

#include "mlpviz/dataset.h"

namespace mlpviz {

// How many of the patterns `sought` are, in inputs and targets, the same as one of `among`.
std::size_t count_found(const Patterns& sought, const Patterns& among);

// Whether any two patterns, of either part, are the same.
bool has_repeats(const Dataset& dataset);

}  // namespace mlpviz
