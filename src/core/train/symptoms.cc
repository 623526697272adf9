#include "core/train/symptoms.h"

#include <algorithm>
#include <cmath>

#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

template <class Condition>
std::optional<std::size_t> first_layer(std::size_t layers, Condition condition) {
  for (std::size_t l = 0; l < layers; ++l) {
    if (condition(l)) return l;
  }
  return std::nullopt;
}

}  // namespace

bool is_linear(const Network& network, Task task) {
  const auto all_hidden = [&](auto condition) {
    return std::all_of(network.layers.begin(), network.layers.end() - 1, condition);
  };
  if (task == Task::classify && all_hidden([](const Layer& layer) { return layer.neurons() == 1; }))
    return true;
  return all_hidden([](const Layer& layer) { return layer.activation == Activation::linear; }) &&
         (task == Task::classify || network.layers.back().activation == Activation::linear);
}

bool has_layer(const Network& network, Activation activation) {
  return std::ranges::contains(network.layers, activation, &Layer::activation);
}

// Where training rests, weights that were 1% larger would lower the error by 1% of `pull`.
bool penalty_holds_back(const Network& network, const Learning& learning, double error) {
  if (learning.decay == 0 && learning.l1 == 0) return false;
  double pull = 0;
  for (const Layer& layer : network.layers) {
    const std::vector<float>& weights = layer.weights.values;
    if (std::ranges::all_of(weights, [](float weight) { return std::abs(weight) < 0.1F; })) return true;
    for (const double weight : weights)
      pull += learning.decay * weight * weight + learning.l1 * std::abs(weight);
  }
  return pull > 0.1 * error;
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
    const auto dead = std::ranges::count(silent, true);
    return static_cast<double>(dead) >= share * static_cast<double>(silent.size());
  });
}

std::optional<std::size_t> saturated_layer(const Network& network, std::span<const Signals> signals,
                                           const Matrix& targets) {
  return first_layer(network.layers.size(), [&](std::size_t l) {
    const Activation activation = network.layers[l].activation;
    if (activation != Activation::sigmoid && activation != Activation::tanh) return false;
    const Interval range = range_of(activation);
    const std::vector<float>& outputs = signals[l].outputs.values;
    const bool hidden = l + 1 < signals.size();
    std::size_t counted = 0;
    std::size_t flat = 0;
    for (std::size_t k = 0; k < outputs.size(); ++k) {
      if (!hidden && std::abs(outputs[k] - targets.values[k]) < range.length() / 4) continue;
      ++counted;
      if (std::abs(outputs[k] - range.middle()) > 0.495 * range.length()) ++flat;
    }
    return 10 * flat > 8 * counted;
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
