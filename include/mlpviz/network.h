// A multilayer perceptron: its layers, weights and activation functions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "mlpviz/matrix.h"
#include "mlpviz/names.h"

namespace mlpviz {

enum class Activation { sigmoid, tanh, relu, leaky_relu, linear, step, softmax };
inline Names names_of(Activation) {
  return {"sigmoid", "tanh", "relu", "leaky-relu", "linear", "step", "softmax"};
}

inline constexpr float kLeak = 0.01F;  // a leaky ReLU's slope below 0

struct Interval {
  double low = 0;
  double high = 1;

  double middle() const { return (low + high) / 2; }
  double length() const { return high - low; }
  bool operator==(const Interval&) const = default;
};

// The outputs that a neuron can give; an open end is infinite.
Interval range_of(Activation activation);

// Neuron j computes activation(sum of weights[j][i] * input[i], plus biases[j]).
struct Layer {
  Activation activation = Activation::sigmoid;
  Matrix weights;  // [neuron][input]
  std::vector<float> biases;

  std::size_t neurons() const { return weights.rows; }
  std::size_t inputs() const { return weights.columns; }
  float threshold(std::size_t neuron) const { return -biases[neuron]; }
  bool operator==(const Layer&) const = default;
};

struct Network {
  std::vector<Layer> layers;  // the hidden layers, then the output layer

  std::size_t inputs() const { return layers.empty() ? 0 : layers.front().inputs(); }
  std::size_t outputs() const { return layers.empty() ? 0 : layers.back().neurons(); }
  std::vector<std::size_t> widths() const;  // inputs first: {2, 2, 1}
  std::size_t parameter_count() const;
  std::vector<float> parameters() const;  // layer by layer: the weights, then the biases
  Network with_parameters(std::span<const float> values) const;
  bool operator==(const Network&) const = default;
};

// How starting weights are drawn.
struct Init {
  enum class Kind { uniform, grid, xavier, he, zero, normal, spread };
  Kind kind = Kind::uniform;
  Interval range{-1, 1};  // uniform and grid
  double step = 0.1;      // grid
  double deviation = 1;   // normal

  bool operator==(const Init&) const = default;
};
inline Names names_of(Init::Kind) { return {"uniform", "grid", "xavier", "he", "zero", "normal", "spread"}; }

struct NetworkOptions {
  std::vector<Activation> activation{Activation::sigmoid};  // one, or one for each hidden layer
  Activation output_activation = Activation::sigmoid;
  Init init = {};
  std::vector<float> init_biases = {};  // none, one, or one for each layer
  std::uint64_t seed = 1;

  bool operator==(const NetworkOptions&) const = default;
};

// A network with weights drawn from the seed. `widths` has the inputs first: {2, 2, 1}.
Network make_network(const std::vector<std::size_t>& widths, const NetworkOptions& options = {});

}  // namespace mlpviz
