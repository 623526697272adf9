// What a network computes without learning: outputs, signals, metrics and gradients.
#pragma once

#include <span>
#include <vector>

#include "mlpviz/dataset.h"
#include "mlpviz/learning.h"
#include "mlpviz/network.h"
#include "mlpviz/results.h"

namespace mlpviz {

// These give the bits that training sees, and may be called from any thread. They refuse shapes that do not
// match.

// [pattern][input] to [pattern][output].
Matrix outputs_of(const Network& network, const Matrix& inputs, std::size_t threads = 1);

// Each layer's weighted sums and outputs.
std::vector<Signals> signals_of(const Network& network, const Matrix& inputs);

// Likewise, with the deltas.
std::vector<Signals> signals_of(const Network& network, const Patterns& patterns, Loss loss, float flat_spot);

// Where `outputs` is given, the same pass leaves them there.
Metrics evaluate(const Network& network, const Patterns& patterns, const Coding& coding, Loss loss,
                 std::size_t threads = 1, Matrix* outputs = nullptr);

// The metrics of each pattern by itself: `error` is its loss, and `accuracy` 1 where it is right.
std::vector<Metrics> evaluate_each(const Network& network, const Patterns& patterns, const Coding& coding,
                                   Loss loss);

// dloss/dweight and dloss/dbias, averaged over the patterns, in the network's own shape.
Network gradient_of(const Network& network, const Patterns& patterns, Loss loss, float flat_spot = 0);

struct Transfer {
  float output;
  float slope;  // as backpropagation uses it: 1 for the step, by the perceptron rule
};

// Any activation but softmax.
std::vector<Transfer> transfer_of(Activation activation, std::span<const float> sums);

}  // namespace mlpviz
