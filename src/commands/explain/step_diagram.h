// The network in an explanation's pictures.
#pragma once

#include <vector>

#include "commands/explain/worked_step.h"
#include "commands/settings/settings.h"
#include "core/views/common/diagram.h"

namespace mlpviz {

Color phase_color(const Theme& theme, Focus::Phase phase);

// A network with the numbers that are known at some point of a step: outputs above the neurons, biases and
// deltas below them, and weights on the links.
class StepDiagram {
 public:
  // Draws the neurons.
  StepDiagram(const Walkthrough& walk, const ExplanationSettings& explanation, bool frozen_biases,
              const Rect& area, const Canvas& canvas);

  void draw(const Canvas& canvas, const Focus& focus, double arrival) const;

 private:
  class Moment;

  const Walkthrough& walk_;
  const ExplanationSettings& explanation_;
  bool frozen_biases_;
  Diagram diagram_;
  std::vector<bool> roomy_;  // for each layer: a label can hold the old weight and the new
  double largest_weight_ = 1e-6;
};

}  // namespace mlpviz
