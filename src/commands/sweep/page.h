// A sweep's web page.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "commands/sweep/plan.h"

namespace mlpviz {

// A sweep's index.html: the table, the charts and the commands that replay runs. It needs no network.
std::string sweep_html(const SweepPlan& plan, const SweepSummary& summary,
                       const std::vector<std::filesystem::path>& charts);

}  // namespace mlpviz
