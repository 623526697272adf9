// `mlpviz sweep` and the merging of its shards, as functions.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "mlpviz/error.h"
#include "mlpviz/monitor.h"
#include "mlpviz/options.h"
#include "mlpviz/problem.h"
#include "mlpviz/report.h"

namespace mlpviz {

// A row of groups.csv.
struct SweptGroup {
  std::map<std::string, std::string> varied;  // "eta": "0.5"
  std::map<std::string, double> figures;      // "converged", "epochs_median", ...
};

struct FinishedSweep {
  std::filesystem::path folder;
  std::vector<SweptGroup> groups;
  Report report;
};

// Trains every combination over all seeds, and writes the sweep folder:
// sweep({{"problem", "xor"}, {"vary", "eta=0.1,0.5"}, {"seeds", "1..1000"}}).
// The folder keeps no copy of a table in `memory`, so `resume` and `check` cannot use it.
FinishedSweep sweep(const Options& options, const Monitor& monitor = {}, const InMemory& memory = {});

// Joins the folders of all shards of one sweep.
FinishedSweep merge(const std::vector<std::filesystem::path>& shards, const Options& options,
                    const Monitor& monitor = {});

OptionInfos sweep_options();
OptionInfos merge_options();

}  // namespace mlpviz
