// The defaults that depend on the data and on other settings.
#pragma once

#include "commands/settings/choices.h"

namespace mlpviz {

// Every setting of a run. What no one chose gets the default that suits the data and the other settings.
// `data` holds the settings that loaded the dataset.
Settings settings_for(const Choices& choices, const DataSettings& data, const Dataset& dataset);

// Given weights decide the layers and their activations.
NetworkSettings with_shape_of_weights(NetworkSettings network);

}  // namespace mlpviz
