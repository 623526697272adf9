// `mlpviz predict` as a function.
#pragma once

#include <filesystem>

#include "mlpviz/error.h"
#include "mlpviz/monitor.h"
#include "mlpviz/options.h"
#include "mlpviz/report.h"

namespace mlpviz {

// The answers of a run folder's or a weights file's network, as CSV: predict(folder, {{"input", "0,1"}}).
// With {"json", "true"}, the report's `text` and `json` both hold them as JSON. Otherwise `json` is empty,
// since many rows would pay for a second form.
Report predict(const std::filesystem::path& run, const Options& options, const Monitor& monitor = {});

OptionInfos predict_options();

}  // namespace mlpviz
