#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/random.h"
#include "core/model/limits.h"
#include "mlpviz/network.h"

namespace mlpviz {
namespace {

float draw_weight(const Init& init, const Layer& layer, Random& random) {
  const auto within = [&](double bound) { return static_cast<float>(random.uniform(-bound, bound)); };
  switch (init.kind) {
    case Init::Kind::uniform:
      return static_cast<float>(random.uniform(init.range.low, init.range.high));
    case Init::Kind::grid: {
      constexpr double kRoundingSlack = 1e-9;
      const auto steps = static_cast<std::uint64_t>(init.range.length() / init.step + kRoundingSlack);
      const double value = init.range.low + init.step * static_cast<double>(random.below(steps + 1));
      return std::abs(value) < init.step * kRoundingSlack ? 0 : static_cast<float>(value);
    }
    case Init::Kind::xavier:
    case Init::Kind::spread:
      return within(std::sqrt(6 / static_cast<double>(layer.inputs() + layer.neurons())));
    case Init::Kind::he:
      return within(std::sqrt(6 / static_cast<double>(layer.inputs())));
    case Init::Kind::normal:
      return static_cast<float>(random.normal(0, init.deviation));
    case Init::Kind::zero:
      break;
  }
  return 0;
}

// By bisection, since std::pow differs between C libraries. The value is 1 or more.
double whole_root(double value, std::size_t degree) {
  Interval root{1, value};
  for (int step = 0; step < 64; ++step)
    (whole_power(root.middle(), degree) > value ? root.high : root.low) = root.middle();
  return root.low;
}

// After Nguyen and Widrow: each neuron rises in a strip of its own, and the strips cover standardized inputs.
void spread_over_inputs(Layer& layer) {
  const auto neurons = static_cast<double>(layer.neurons());
  const double length = 0.4 * whole_root(neurons, layer.inputs());
  for (std::size_t j = 0; j < layer.neurons(); ++j) {
    const std::span<float> weights = layer.weights.row(j);
    const double drawn = std::sqrt(std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0));
    if (drawn == 0) continue;
    for (float& weight : weights) weight = static_cast<float>(weight * length / drawn);
    const double place = std::numbers::sqrt3 * ((2 * static_cast<double>(j) + 1) / neurons - 1);
    layer.biases[j] = static_cast<float>(weights[0] > 0 ? -place * length : place * length);
  }
}

// For options that hold one value for all layers, or one for each.
template <class Value>
Value for_layer(const std::vector<Value>& values, std::size_t layer) {
  return values[values.size() == 1 ? 0 : layer];
}

void check_widths(const std::vector<std::size_t>& widths) {
  if (widths.size() < 2)
    refuse("a network needs the number of its inputs and of its outputs, such as 2 and 1");
  if (std::ranges::contains(widths, 0)) refuse("each layer needs a neuron, and the network an input");
  if (widths.size() - 2 > kMostHiddenLayers) refuse("the limit is {} hidden layers", kMostHiddenLayers);
  double weights = 0;
  for (std::size_t l = 1; l < widths.size(); ++l)
    weights += static_cast<double>(widths[l]) * (static_cast<double>(widths[l - 1]) + 1);
  if (weights > kMostWeights) refuse("the limit is {} weights", grouped_text(kMostWeights));
}

void check_options(const NetworkOptions& options, std::size_t hidden) {
  if (options.activation.size() != 1 && options.activation.size() != hidden)
    refuse("there are {} activations for {} hidden layers; give one, or one for each",
           options.activation.size(), hidden);
  if (hidden == 0 && !options.activation.empty() && options.activation != NetworkOptions().activation &&
      options.activation.front() != options.output_activation)
    refuse("`activation` is for hidden layers, and there are none; `output_activation` sets the output's");
  if (options.init_biases.size() > 1 && options.init_biases.size() != hidden + 1)
    refuse("there are {} starting biases for {} layers; give one, or one for each",
           options.init_biases.size(), hidden + 1);
  const Init& init = options.init;
  if (!std::isfinite(init.range.length()) || init.range.length() < 0)
    refuse("the range of the starting weights must be finite, with its low end first");
  if (!std::isfinite(init.deviation) || init.deviation <= 0)
    refuse("the deviation of the starting weights must be finite and above 0");
  if (init.kind == Init::Kind::grid && !(init.step > 0 && init.range.length() / init.step <= kMostGridSteps))
    refuse("the grid's step must be above 0, and fit into the range at most {} times",
           grouped_text(kMostGridSteps));
}

}  // namespace

Network make_network(const std::vector<std::size_t>& widths, const NetworkOptions& options) {
  check_widths(widths);
  const std::size_t hidden = widths.size() - 2;
  check_options(options, hidden);
  const Init& init = options.init;
  const bool draws_biases =
      init.kind == Init::Kind::uniform || init.kind == Init::Kind::grid || init.kind == Init::Kind::normal;
  Random random(options.seed, Stream::weights);
  Network network;
  for (std::size_t l = 0; l <= hidden; ++l) {
    Layer layer{l < hidden ? for_layer(options.activation, l) : options.output_activation,
                Matrix::zeros(widths[l + 1], widths[l]), std::vector<float>(widths[l + 1])};
    for (float& weight : layer.weights.values) weight = draw_weight(init, layer, random);
    if (init.kind == Init::Kind::spread && l == 0 && hidden > 0) spread_over_inputs(layer);
    // Fixed biases are drawn too, so that they leave the seed's weights as they are.
    for (float& bias : layer.biases) {
      if (draws_biases) bias = draw_weight(init, layer, random);
      if (!options.init_biases.empty()) bias = for_layer(options.init_biases, l);
    }
    network.layers.push_back(std::move(layer));
  }
  return network;
}

}  // namespace mlpviz
