// What can be seen in a network at rest. Layers count from 0.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "mlpviz/dataset.h"
#include "mlpviz/results.h"

namespace mlpviz {

// The network can only part classes by straight lines, or only fit a straight line.
bool is_linear(const Network& network, Task task);

bool has_layer(const Network& network, Activation activation);

// Decay or l1 has pressed a layer's weights to nearly 0, or holds up a good part of the error.
bool penalty_holds_back(const Network& network, const Learning& learning, double error);

// A hidden layer whose neurons all have the same weights, in and out, so that they get the same updates.
std::optional<std::size_t> layer_of_clones(const Network& network);

// A ReLU layer in which at least `share` of the neurons give 0 for every pattern.
std::optional<std::size_t> dead_layer(const Network& network, std::span<const Signals> signals, double share);

// A layer with most of its outputs on the flat ends of their curve. In the last, only wrong outputs count.
std::optional<std::size_t> saturated_layer(const Network& network, std::span<const Signals> signals,
                                           const Matrix& targets);

// As at the start of training, before the network tells the patterns apart.
bool answers_all_alike(const Matrix& outputs, const Matrix& targets);

// The patterns with at least half of the largest loss.
std::vector<std::size_t> worst_patterns(std::span<const Metrics> of_each_pattern);

}  // namespace mlpviz
