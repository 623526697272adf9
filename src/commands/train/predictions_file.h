// The predictions for the table that was trained on.
#pragma once

#include <filesystem>

#include "commands/settings/settings.h"
#include "core/engine/single_trainer.h"

namespace mlpviz {

// predictions.csv: the rows of the table file, in their order, with each one's target and prediction.
void write_predictions(const std::filesystem::path& file, const Outputs& outputs, const Dataset& dataset,
                       bool has_test_file, const OutputSettings& output);

}  // namespace mlpviz
