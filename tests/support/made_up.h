// Small datasets and networks for tests.
#pragma once

#include <functional>
#include <vector>

#include "core/base/random.h"
#include "mlpviz/dataset.h"
#include "mlpviz/learning.h"

namespace mlpviz::testing {

Dataset dataset_of(const std::vector<std::vector<float>>& inputs,
                   const std::vector<std::vector<float>>& targets);
Dataset xor_dataset();
Layer layer_of(const std::vector<std::vector<float>>& weights, std::vector<float> biases,
               Activation activation = Activation::sigmoid);

// Inputs on [-1, 1], a third of them zero; one target in each row is 1.
Dataset random_dataset(Random& random, std::size_t patterns, std::size_t inputs, std::size_t outputs);
Network random_network(Random& random, const std::vector<std::size_t>& widths, Activation hidden,
                       Activation output);

// Any shape, activation, loss, optimizer and batch, with rates at which nothing overflows.
struct Trial {
  Dataset dataset;
  Network network;
  Learning learning;
};
Trial random_trial(std::uint64_t seed, std::size_t widest);

// Runs `work` once for each instruction set that this processor has.
void on_each_target(const std::function<void()>& work);

}  // namespace mlpviz::testing
