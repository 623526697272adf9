// The layout of an explanation's pictures.
#pragma once

#include "commands/explain/step_diagram.h"
#include "commands/explain/worked_step.h"
#include "commands/settings/settings.h"
#include "core/scene/page.h"

namespace mlpviz {

// The pictures of worked steps: the network with its numbers, beside the equations that give them.
// What it refers to must outlive it. Any thread may draw.
class SlideComposer {
 public:
  SlideComposer(const Walkthrough& walk, const Settings& settings, const Dataset& dataset,
                const TextMeasure& measure);

  // As `arrival` goes from 0 to 1 the signals travel along the links; at 1 their results are there.
  Picture draw(const Slide& slide, double arrival, const TextMeasure& measure) const;

 private:
  Theme theme_;
  Page page_;
  Rect network_area_;
  Rect words_area_;
  Picture backdrop_;
  StepDiagram diagram_;
};

}  // namespace mlpviz
