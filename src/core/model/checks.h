// What the engine takes for granted of its arguments. Each check throws an InputError that names the cause.
#pragma once

#include "core/engine/run_state.h"
#include "mlpviz/dataset.h"

namespace mlpviz {

// The network is whole, and takes these inputs, as [pattern][input].
void check_can_compute(const Network& network, const Matrix& inputs);

// Likewise, and it has an output for each target.
void check_can_compute(const Network& network, const Patterns& patterns);

// Its cost does not grow with the patterns or the weights: training finds values that are not finite.
void check_can_train(const RunState& start, const Dataset& dataset, const Learning& learning);

}  // namespace mlpviz
