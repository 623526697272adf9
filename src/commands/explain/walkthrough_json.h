// An explanation as JSON.
#pragma once

#include <string>

#include "commands/explain/worked_step.h"
#include "commands/settings/settings.h"

namespace mlpviz {

// Every number of the steps, to the last bit. An exercise has only what is given.
std::string walkthrough_text(const Walkthrough& walk, const Settings& settings, const Dataset& dataset);

}  // namespace mlpviz
