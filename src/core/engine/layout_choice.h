// Picks the vector layout that trains a run fastest.
#pragma once

#include "core/engine/lockstep_trainer.h"

namespace mlpviz {

// These choices decide the speed, and never a result.

// The faster of the layouts for a single network.
Layout layout_alone(const Run& run, const Dataset& dataset);

// From how many runs like this one it is faster to train them across the lanes than one by one.
std::size_t least_runs_for_lanes(const Run& run, const Dataset& dataset);

}  // namespace mlpviz
