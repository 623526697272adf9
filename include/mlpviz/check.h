// `mlpviz check` as a function.
#pragma once

#include <filesystem>
#include <vector>

#include "mlpviz/error.h"
#include "mlpviz/monitor.h"
#include "mlpviz/options.h"
#include "mlpviz/report.h"

namespace mlpviz {

// Repeats stored runs and sweeps, and compares their numbers. A difference gives the verdict `unmet`.
Report check(const std::vector<std::filesystem::path>& folders, const Options& options,
             const Monitor& monitor = {});

OptionInfos check_options();

}  // namespace mlpviz
