// From a sweep's flags to the choices for each combination.
#pragma once

#include <functional>
#include <string>

#include "commands/settings/choices.h"
#include "commands/sweep/sweep_file.h"

namespace mlpviz {

// What is chosen for one combination.
struct CombinationChoices {
  Choices choices;
  Options flags;         // those that lead to the choices
  std::string base_key;  // combinations with the same key have the same patterns and given weights
};

// A sweep as it was asked for, before its settings are resolved.
struct SweepRequest {
  SweepPlan plan;  // its variations; its title, seeds and curve epochs where they are settled already
  std::size_t combinations = 1;
  std::function<CombinationChoices(std::size_t combination)> choices_of;
  std::string hint = {};  // for a name of --vary that may be a misspelt setting
};

// The combinations of --vary over the other flags, or those of a stored sweep that --problem names.
SweepRequest sweep_request(Options options);

}  // namespace mlpviz
