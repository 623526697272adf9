// Where a layout keeps one layer's weights and signals.
#pragma once

#include <cstddef>

#include "mlpviz/network.h"

namespace mlpviz {

// Layer 0 stands for the inputs, and has only outputs.
struct LayerBuffers {
  Activation activation = Activation::linear;
  std::size_t inputs = 0;
  std::size_t neurons = 0;

  std::size_t stride = 0;  // floats from one pattern's signals to the next pattern's
  float* sums = nullptr;
  float* outputs = nullptr;
  float* deltas = nullptr;  // takes the place of the sums, which the backward pass does not need

  float* weights = nullptr;
  float* biases = nullptr;
  float* masked_slopes = nullptr;  // under dropout
};

}  // namespace mlpviz
