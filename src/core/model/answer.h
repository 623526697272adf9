// How a classifier's outputs become its answer. A pattern is right if that answer is its target.
#pragma once

#include "core/model/dataset.h"

namespace mlpviz {

// The first of equal values counts as the largest.
inline std::size_t largest_place(std::span<const float> values) {
  return static_cast<std::size_t>(std::ranges::max_element(values) - values.begin());
}

// Whether the largest output alone says yes: with an output for each named class,
// or under a softmax. Otherwise each output says yes from the midpoint of the target levels upward.
inline bool outputs_compete(const Coding& coding, Activation output, std::size_t outputs) {
  return output == Activation::softmax || outputs == coding.classes.size();
}

inline bool outputs_compete(const Coding& coding, const Network& network) {
  return outputs_compete(coding, network.layers.back().activation, network.outputs());
}

}  // namespace mlpviz
