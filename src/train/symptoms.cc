#include "train/symptoms.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/evaluate.h"

namespace mlpviz {
namespace {

// If two patterns of each class share a midpoint, no line has both pairs on their own sides.
bool has_crossing_pairs(const Patterns& patterns, std::size_t output, double midpoint) {
  std::map<std::vector<double>, bool> class_of_sum;
  for (std::size_t a = 0; a < patterns.size(); ++a) {
    const bool high = patterns.targets.at(a, output) >= midpoint;
    for (std::size_t b = 0; b < a; ++b) {
      if ((patterns.targets.at(b, output) >= midpoint) != high) continue;
      std::vector<double> sum(patterns.inputs.row(a).begin(), patterns.inputs.row(a).end());
      for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += patterns.inputs.at(b, i);
      if (class_of_sum.emplace(std::move(sum), high).first->second != high) return true;
    }
  }
  return false;
}

template <class Condition>
std::optional<std::size_t> first_layer(std::size_t layers, Condition condition) {
  for (std::size_t l = 0; l < layers; ++l) {
    if (condition(l)) return l;
  }
  return std::nullopt;
}

}  // namespace

bool needs_more_than_one_line(const Network& network, const Dataset& dataset) {
  constexpr std::size_t kMostPatternsSearched = 256;
  if (!dataset.truth_table || dataset.train.size() > kMostPatternsSearched) return false;
  const bool single_file = std::all_of(network.layers.begin(), network.layers.end() - 1,
                                       [](const Layer& layer) { return layer.neurons() == 1; });
  const bool linear = std::all_of(network.layers.begin(), network.layers.end() - 1,
                                  [](const Layer& layer) { return layer.activation == Activation::linear; });
  if (!single_file && !linear) return false;
  if (network.layers.back().activation == Activation::softmax && network.outputs() > 2) return false;
  for (std::size_t output = 0; output < network.outputs(); ++output) {
    if (has_crossing_pairs(dataset.train, output, dataset.coding.target_levels.middle())) return true;
  }
  return false;
}

std::optional<std::size_t> layer_of_clones(const Network& network) {
  return first_layer(network.layers.size() - 1, [&](std::size_t l) {
    const Layer& layer = network.layers[l];
    const Layer& above = network.layers[l + 1];
    for (std::size_t j = 1; j < layer.neurons(); ++j) {
      if (layer.biases[j] != layer.biases[0] ||
          !std::ranges::equal(layer.weights.row(j), layer.weights.row(0))) {
        return false;
      }
      for (std::size_t k = 0; k < above.neurons(); ++k) {
        if (above.weights.at(k, j) != above.weights.at(k, 0)) return false;
      }
    }
    return layer.neurons() > 1;
  });
}

std::optional<std::size_t> dead_layer(const Network& network, std::span<const Signals> signals,
                                      double share) {
  return first_layer(network.layers.size(), [&](std::size_t l) {
    if (network.layers[l].activation != Activation::relu) return false;
    const Matrix& outputs = signals[l].outputs;
    std::vector<bool> silent(outputs.columns, true);
    for (std::size_t k = 0; k < outputs.values.size(); ++k) {
      if (outputs.values[k] > 0) silent[k % outputs.columns] = false;
    }
    const auto dead = std::count(silent.begin(), silent.end(), true);
    return static_cast<double>(dead) >= share * static_cast<double>(silent.size());
  });
}

std::optional<std::size_t> saturated_layer(const Network& network, std::span<const Signals> signals,
                                           std::span<const std::size_t> wrong) {
  constexpr float kFlat = 1e-3F;
  return first_layer(network.layers.size(), [&](std::size_t l) {
    const Activation activation = network.layers[l].activation;
    if (activation != Activation::sigmoid && activation != Activation::tanh) return false;
    const Matrix& sums = signals[l].sums;
    const std::vector<Transfer> transfers =
        transfer_of(activation, l + 1 < signals.size() ? sums.values : sums.subset(wrong).values);
    return std::all_of(transfers.begin(), transfers.end(), [](Transfer at) { return at.slope < kFlat; });
  });
}

bool answers_all_alike(const Matrix& outputs, const Matrix& targets) {
  const auto spread = [](const Matrix& matrix) {
    float widest = 0;
    for (std::size_t k = 0; k < matrix.values.size(); ++k)
      widest = std::max(widest, std::abs(matrix.values[k] - matrix.values[k % matrix.columns]));
    return widest;
  };
  return spread(outputs) < spread(targets) / 4;
}

std::vector<std::size_t> worst_patterns(std::span<const Metrics> of_each_pattern) {
  double largest = 0;
  for (const Metrics& metrics : of_each_pattern) largest = std::max(largest, metrics.error);
  std::vector<std::size_t> worst;
  for (std::size_t pattern = 0; pattern < of_each_pattern.size(); ++pattern) {
    if (of_each_pattern[pattern].error >= largest / 2) worst.push_back(pattern);
  }
  return worst;
}

}  // namespace mlpviz
