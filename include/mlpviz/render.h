// `mlpviz render` as a function.
#pragma once

#include <filesystem>
#include <vector>

#include "mlpviz/error.h"
#include "mlpviz/monitor.h"
#include "mlpviz/options.h"
#include "mlpviz/report.h"

namespace mlpviz {

// Draws finished runs again, into a new folder: render({"runs/xor-001"}, {{"theme", "dark"}}).
// Several runs race side by side. What `options` leave open is as the first run had it.
Report render(const std::vector<std::filesystem::path>& runs, const Options& options,
              const Monitor& monitor = {});

OptionInfos render_options();

}  // namespace mlpviz
