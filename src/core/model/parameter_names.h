// The places of a network's weights and biases, and their names as weights.csv has them.
#pragma once

#include <optional>

#include "mlpviz/network.h"

namespace mlpviz {

// A weight, or without an input the neuron's bias.
struct Parameter {
  std::size_t layer = 0;
  std::size_t neuron = 0;
  std::optional<std::size_t> input = {};
};

// In the order of Network::parameters(). w1_2_3 leads to neuron 2 of layer 1 from its input 3; b1_2 is its
// bias.
Names parameter_names(const Network& network);

}  // namespace mlpviz
