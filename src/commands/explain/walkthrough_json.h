// An explanation as JSON.
#pragma once

#include "commands/explain/worked_step.h"
#include "commands/settings/settings.h"
#include "io/files/json.h"

namespace mlpviz {

// Every number of the steps, to the last bit. An exercise has only what is given.
Json walkthrough_json(const Walkthrough& walk, const Settings& settings, const Dataset& dataset);

// Whether its lists have no level for the patterns of a batch.
bool is_online(const Settings& settings, const Dataset& dataset);

}  // namespace mlpviz
