// The defaults that depend on the data and on other settings.
#pragma once

#include "commands/settings/choices.h"
#include "commands/settings/table_defaults.h"

namespace mlpviz {

// Every setting of a run. What no one chose gets the default that suits the data and the other settings.
// `data` holds the settings that loaded the dataset. A table's figures take long to work out, so a caller
// that has them passes them.
Settings settings_for(const Choices& choices, const DataSettings& data, const Dataset& dataset,
                      std::optional<TableFigures> table = {});

// That part of them alone, for settings whose data and network are settled.
PictureSettings pictures_for(const Choices& choices, const Settings& settings, PictureSettings usual = {});

// Those that a dataset's defaults follow, if any.
std::optional<TableFigures> figures_for_defaults(const Dataset& dataset, bool with_noise = true);

// A round number that gives the log from 200 to 500 rows; for a truth table, the textbook's.
Epoch usual_log_interval(Epoch epochs, const Dataset& dataset);

// Given weights decide the layers and their activations.
NetworkSettings with_shape_of_weights(NetworkSettings network);

}  // namespace mlpviz
