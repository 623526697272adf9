// From a sweep's choices to runs that are ready to be trained.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/settings/version_1.h"
#include "commands/sweep/sweep_file.h"
#include "mlpviz/monitor.h"

namespace mlpviz {

// The patterns and given weights that some combinations share.
struct SweepBase {
  Choices choices;
  std::optional<Dataset> dataset;  // absent where memory is short; the choices then load it again
  std::optional<Network> weights;
};

// How the runs of one combination are trained, but for what their base holds.
struct RunPlan {
  NetworkSettings network;
  Learning learning;
};

// A sweep that is ready to be trained: the settings of every combination are known and checked.
struct PreparedSweep {
  SweepFile file;
  std::vector<SweepBase> bases;
  std::vector<RunPlan> run_plans;
  StreamCopies copies;
  std::vector<std::filesystem::path> sources;
  OldFaults old_faults;  // of any combination
};

inline constexpr std::size_t kMostKeptBytes = 100'000'000;

// The first base keeps its dataset, and so do the next ones as far as all fit in `most_kept_bytes`.
PreparedSweep prepare_sweep(Options options, const Monitor& monitor,
                            std::size_t most_kept_bytes = kMostKeptBytes, const InMemory& memory = {});

}  // namespace mlpviz
