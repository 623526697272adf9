// An explanation's steps as a student works them out: exactly, from the given numbers as they are printed.
// In float32, 0.6 - 0.4 - 0.2 is 3e-8, and a ReLU, a step or a sign then takes the other branch.
#pragma once

#include "commands/explain/worked_step.h"
#include "commands/settings/settings.h"

namespace mlpviz {

struct PrintedWalkthrough {
  Walkthrough walk;
  bool leaves_training = false;  // its weights are not those that `train` reaches
};

// The engine's steps, unless one of their numbers differs from that on paper by more than rounding.
PrintedWalkthrough true_on_paper(const Walkthrough& engine, const Settings& settings, const Dataset& dataset);

// Mistakes that students often make.
enum class Slip { none, uphill, no_slopes, no_output_slope, no_hidden_slope, early_update, no_bias, no_rate };

// The steps of a student who makes this one throughout, as far as their numbers are finite.
Walkthrough worked_with(Slip slip, const Walkthrough& engine, const Settings& settings,
                        const Dataset& dataset);

}  // namespace mlpviz
