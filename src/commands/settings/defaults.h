// The defaults that depend on the data and on other settings.
#pragma once

#include "commands/settings/choices.h"

namespace mlpviz {

// Every setting of a run. What no one chose gets the default that suits the data and the other settings.
// `data` holds the settings that loaded the dataset.
Settings settings_for(Choices choices, const DataSettings& data, const Dataset& dataset);

}  // namespace mlpviz
