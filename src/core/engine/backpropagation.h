// One weight update in plain loops. It is the specification: every vector layout gives its bits.
#pragma once

#include <cstdint>

#include "core/engine/run_state.h"
#include "mlpviz/dataset.h"

namespace mlpviz {

// Moves the state's weights and memory by the run's update of this number, from 1.
// Of the trace, it fills in the layers and the gradient.
StepTrace backpropagate(RunState& state, const Patterns& batch, const Learning& learning,
                        std::uint64_t number);

}  // namespace mlpviz
