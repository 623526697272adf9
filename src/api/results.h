#pragma once

#include <filesystem>
#include <string>

#include "model/settings.h"
#include "model/summary.h"

namespace mlpviz {

RunSummary summarize(const Outcome& outcome, const Settings& settings, const Dataset& dataset);

// The figures that --expect can name.
Figures expectable_figures(const RunSummary& summary);

// predictions.csv: the rows of the table file, in their order, with each one's target and prediction.
void write_predictions(const std::filesystem::path& file, const Network& network, const Dataset& dataset,
                       const Settings& settings);

// The patterns beside the network's outputs, for the terminal. Empty unless they are few and were given.
std::string pattern_table(const Network& network, const Dataset& dataset, Loss loss);

}  // namespace mlpviz
