#include "core/train/start.h"

#include <cmath>

#include "core/base/random.h"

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
      return within(std::sqrt(6 / static_cast<double>(layer.inputs() + layer.neurons())));
    case Init::Kind::he:
      return within(std::sqrt(6 / static_cast<double>(layer.inputs())));
    case Init::Kind::zero:
      break;
  }
  return 0;
}

// For settings that hold one value for all layers, or one for each.
template <class Value>
Value for_layer(const std::vector<Value>& values, std::size_t layer) {
  return values[values.size() == 1 ? 0 : layer];
}

}  // namespace

Network starting_network(const NetworkSettings& settings, std::size_t inputs, std::size_t outputs) {
  if (settings.weights) return *settings.weights;

  const Init& init = settings.init;
  const bool draws_biases = init.kind == Init::Kind::uniform || init.kind == Init::Kind::grid;
  Random random(settings.seed, Stream::weights);
  Network network;
  for (std::size_t l = 0; l <= settings.hidden.size(); ++l) {
    const bool hidden = l < settings.hidden.size();
    const std::size_t neurons = hidden ? settings.hidden[l] : outputs;
    Layer layer{hidden ? for_layer(settings.activation, l) : settings.output_activation,
                Matrix::zeros(neurons, inputs), std::vector<float>(neurons)};
    for (float& weight : layer.weights.values) weight = draw_weight(init, layer, random);
    // Fixed biases are drawn too, so that they leave the seed's weights as they are.
    for (float& bias : layer.biases) {
      if (draws_biases) bias = draw_weight(init, layer, random);
      if (!settings.init_biases.empty()) bias = for_layer(settings.init_biases, l);
    }
    network.layers.push_back(std::move(layer));
    inputs = neurons;
  }
  return network;
}

}  // namespace mlpviz
