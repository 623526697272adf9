#include "mlpviz/network.h"

#include <limits>

#include "core/base/error.h"

namespace mlpviz {

Interval range_of(Activation activation) {
  constexpr double kOpen = std::numeric_limits<double>::infinity();
  switch (activation) {
    case Activation::tanh:
      return {-1, 1};
    case Activation::relu:
      return {0, kOpen};
    case Activation::leaky_relu:
    case Activation::linear:
      return {-kOpen, kOpen};
    case Activation::sigmoid:
    case Activation::step:
    case Activation::softmax:
      break;
  }
  return {0, 1};
}

std::vector<std::size_t> Network::widths() const {
  std::vector<std::size_t> all{inputs()};
  for (const Layer& layer : layers) all.push_back(layer.neurons());
  return all;
}

std::size_t Network::parameter_count() const {
  std::size_t count = 0;
  for (const Layer& layer : layers) count += layer.weights.values.size() + layer.biases.size();
  return count;
}

std::vector<float> Network::parameters() const {
  std::vector<float> all;
  all.reserve(parameter_count());
  for (const Layer& layer : layers) {
    all.append_range(layer.weights.values);
    all.append_range(layer.biases);
  }
  return all;
}

Network Network::with_parameters(std::span<const float> values) const {
  if (values.size() != parameter_count())
    refuse("the network has {} weights and biases, not {}", parameter_count(), values.size());
  Network network = *this;
  auto next = values.begin();
  for (Layer& layer : network.layers) {
    for (float& weight : layer.weights.values) weight = *next++;
    for (float& bias : layer.biases) bias = *next++;
  }
  return network;
}

}  // namespace mlpviz
