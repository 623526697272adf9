// Whether a run's settings make sense together.
#pragma once

#include <map>
#include <string>

#include "commands/settings/choices.h"

namespace mlpviz {

// Refuses settings that do not fit each other or the data, and networks beyond the limits.
void check_settings(const Settings& settings, const Dataset& dataset, const Choices& choices);
void check_pictures(const PictureSettings& pictures, const Dataset& dataset, const Choices& choices);

// For each typed flag that has no effect on this run, a message that says why.
std::map<std::string, std::string> unused_flags(const Settings& settings, const Dataset& dataset,
                                                const Choices& choices);

}  // namespace mlpviz
