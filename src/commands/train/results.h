// The figures of a finished run.
#pragma once

#include "core/engine/single_trainer.h"
#include "core/model/settings.h"
#include "core/model/summary.h"

namespace mlpviz {

RunSummary summarize(const Outcome& outcome, const Outputs& outputs, const Settings& settings,
                     const Dataset& dataset);

// The figures that --expect can name.
Figures expectable_figures(const RunSummary& summary);

}  // namespace mlpviz
