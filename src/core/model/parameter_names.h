// The names of a network's weights and biases, as weights.csv has them.
#pragma once

#include "mlpviz/network.h"

namespace mlpviz {

// In the order of Network::parameters(). w1_2_3 leads to neuron 2 of layer 1 from its input 3; b1_2 is its
// bias.
Names parameter_names(const Network& network);

}  // namespace mlpviz
