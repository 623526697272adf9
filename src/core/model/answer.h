// How a classifier's outputs become its answer. A pattern is right if that answer is its target.
#pragma once

#include "mlpviz/dataset.h"

namespace mlpviz {

// Whether the largest output alone says yes: with an output for each named class,
// or under a softmax. Otherwise each output says yes from the midpoint of the target levels upward.
inline bool outputs_compete(const Coding& coding, Activation output, std::size_t outputs) {
  return output == Activation::softmax || outputs == coding.classes.size();
}

inline bool outputs_compete(const Coding& coding, const Network& network) {
  return outputs_compete(coding, network.layers.back().activation, network.outputs());
}

}  // namespace mlpviz
