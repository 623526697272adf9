// `mlpviz resume` as a function.
#pragma once

#include <filesystem>

#include "mlpviz/error.h"
#include "mlpviz/monitor.h"
#include "mlpviz/options.h"
#include "mlpviz/report.h"

namespace mlpviz {

// Goes on with a run, sweep or shard that was interrupted or killed, or with a run up to another epoch limit:
// resume("runs/xor-001", {{"epochs", "50000"}}). The files become those of the same work done in one go.
Report resume(const std::filesystem::path& folder, const Options& options = {}, const Monitor& monitor = {});

OptionInfos resume_options();

}  // namespace mlpviz
