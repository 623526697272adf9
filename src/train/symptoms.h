#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/dataset.h"
#include "model/results.h"

namespace mlpviz {

// What can be seen in a network at rest. Layers count from 0.

// True only where it is proved: the network can draw one line, and the patterns hold an exclusive or.
bool needs_more_than_one_line(const Network& network, const Dataset& dataset);

// A hidden layer whose neurons all have the same weights, in and out, so that they get the same updates.
std::optional<std::size_t> layer_of_clones(const Network& network);

// A ReLU layer in which at least `share` of the neurons give 0 for every pattern.
std::optional<std::size_t> dead_layer(const Network& network, std::span<const Signals> signals, double share);

// A hidden layer that passes almost no gradient for any pattern, or the output layer if it passes none
// for the `wrong` ones.
std::optional<std::size_t> saturated_layer(const Network& network, std::span<const Signals> signals,
                                           std::span<const std::size_t> wrong);

// As at the start of training, before the network tells the patterns apart.
bool answers_all_alike(const Matrix& outputs, const Matrix& targets);

// The patterns with at least half of the largest loss.
std::vector<std::size_t> worst_patterns(std::span<const Metrics> of_each_pattern);

}  // namespace mlpviz
