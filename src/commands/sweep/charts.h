// Which charts a sweep gets.
#pragma once

#include <string>
#include <vector>

#include "commands/sweep/plan.h"
#include "mlpviz/picture.h"

namespace mlpviz {

struct SweepChart {
  std::string name;                                                            // of its file
  Picture (*draw)(const SweepPlan&, const SweepSummary&, const TextMeasure&);  // needs a finished run
};

// The charts that suit a sweep, the most telling first.
std::vector<SweepChart> sweep_charts(const SweepPlan& plan);

}  // namespace mlpviz
