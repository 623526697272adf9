// The figures of a finished run.
#pragma once

#include <string>

#include "core/engine/single_trainer.h"
#include "core/model/settings.h"
#include "core/model/summary.h"

namespace mlpviz {

RunSummary summarize(const Outcome& outcome, const Outputs& outputs, const Settings& settings,
                     const Dataset& dataset);

// The figures that --expect can name.
Figures expectable_figures(const RunSummary& summary);

// The patterns beside the network's outputs, for the terminal. Empty unless they are few and were given.
std::string pattern_table(const Network& network, const Dataset& dataset, Loss loss);

}  // namespace mlpviz
