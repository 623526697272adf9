// `mlpviz resume` for one run.
#pragma once

#include <filesystem>
#include <optional>

#include "commands/train/saved_training.h"
#include "mlpviz/train.h"

namespace mlpviz {

// Nothing if the run is complete as it is. `options` are flags of `train`.
std::optional<TrainedRun> resume_run(const std::filesystem::path& folder, Options options,
                                     const Monitor& monitor);

// All that `train` does once it has its folder.
TrainedRun train_into(StagedFolder& folder, const Experiment& experiment,
                      std::optional<Resumption>&& resumption, const Monitor& monitor);

// The interval of the log where nobody has chosen one.
Epoch usual_log_every(const Experiment& experiment, Epoch limit);

}  // namespace mlpviz
