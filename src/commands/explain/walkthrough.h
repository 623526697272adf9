// Training up to the steps that are to be explained, and recording them.
#pragma once

#include "commands/explain/worked_step.h"
#include "commands/settings/settings.h"
#include "core/engine/run_state.h"
#include "mlpviz/monitor.h"
#include "mlpviz/report.h"

namespace mlpviz {

// Trains up to the chosen epoch, whatever the stop rule says, and then records each number of the chosen
// steps. There are fewer of them after an overflow or a stop.
Walkthrough walk_through(const Settings& settings, const Dataset& dataset, const Monitor& monitor);

// Likewise from a state. The steps present the patterns of `own`, where it is given.
Walkthrough walk_from(const RunState& start, const Settings& settings, const Dataset& dataset,
                      const std::optional<Dataset>& own = {}, const Monitor& monitor = {});

// Says which of these happened.
Report verdict_on_steps(const Walkthrough& walk, const Learning& learning, const Monitor& monitor);

}  // namespace mlpviz
