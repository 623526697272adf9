// `mlpviz train` as a function.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "mlpviz/error.h"
#include "mlpviz/monitor.h"
#include "mlpviz/options.h"
#include "mlpviz/report.h"

namespace mlpviz {

struct TrainedRun {
  std::filesystem::path folder;
  std::string status;                     // "converged", "epoch-limit", "diverged" or "interrupted"
  std::map<std::string, double> figures;  // the numbers of summary.json: "epochs", "error", ...
  Report report;
};

// Trains one network and writes its run folder: train({{"problem", "xor"}, {"eta", "0.5"}}).
TrainedRun train(const Options& options, const Monitor& monitor = {});

OptionInfos train_options();

}  // namespace mlpviz
