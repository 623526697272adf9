// What the library takes for granted of its arguments. Each check throws an InputError that names the cause.
#pragma once

#include "mlpviz/dataset.h"
#include "mlpviz/learning.h"

namespace mlpviz {

// The matrices have all their values, and there are targets for each row of inputs.
void check_patterns(const Patterns& patterns);
void check_finite(const Patterns& patterns);

// The network is whole, and takes these inputs, as [pattern][input].
void check_can_compute(const Network& network, const Matrix& inputs);

// Likewise, and it has an output for each target.
void check_can_compute(const Network& network, const Patterns& patterns);

// Its cost does not grow with the patterns or the weights: training finds values that are not finite.
void check_can_train(const Network& network, const Dataset& dataset, const Learning& learning);

// Beyond that, it refuses what would run, but not as meant: a target out of the output's reach, a step that
// passes no gradient, a stop rule that cannot be met, a momentum without effect.
void check_can_learn(const Network& network, const Dataset& dataset, const Learning& learning);
std::optional<float> unreachable_target(Activation output, const Dataset& dataset);

// The network is whole, and has a neuron for each column, category and class.
void check_coding_fits(const Coding& coding, const Network& network);
void check_model(const Network& network, const Coding& coding);

void check_loss(Loss loss, const Network& network);
void check_threads(std::size_t threads);

}  // namespace mlpviz
