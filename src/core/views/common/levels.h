// The outputs at which a neuron's contours are drawn.
#pragma once

#include <vector>

#include "mlpviz/dataset.h"
#include "mlpviz/network.h"

namespace mlpviz {

// The weighted sum at which a neuron gives `output`; infinite if it never does.
// For softmax it is the lead of one of two sums over the other.
double sum_giving(Activation activation, double output);

// Contours are traced in weighted sums, which vary gently where a neuron's output leaps.
struct Levels {
  Interval outputs;            // what the ten bands cover
  double middle = 0;           // the output on the separating line
  double separating = 0;       // the sum there
  std::vector<double> tenths;  // the sums at the nine borders between the bands
};

Levels hidden_levels(Activation activation);
Levels output_levels(Activation activation, const Dataset& dataset);

}  // namespace mlpviz
