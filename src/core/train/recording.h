// Trains one run to its end while recording it, and returns to any of its epochs.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/engine/single_trainer.h"
#include "core/model/settings.h"
#include "mlpviz/monitor.h"
#include "mlpviz/results.h"

namespace mlpviz {

// A finished run, with enough kept to return to any of its epochs.
// Beside two copies each of the starting and the final weights, that takes at most 50 MB.
struct Recording {
  History history;
  std::vector<RunState> checkpoints;  // at the epochs of history.path, less the end of the run
  Outputs outputs;                    // of the final weights
};

// Gets epoch 0, each multiple of log_every and the last epoch, once each and in order.
using Logger = std::function<void(const Snapshot&)>;

// Trains to the end. Without frames, the history holds only the first and the last epoch.
// Refuses starting weights whose outputs are not finite.
Recording record_run(const Settings& settings, const Dataset& dataset, const Logger& log,
                     const Monitor& monitor);

// Returns to epochs of a recorded run, from its nearest checkpoint. Rising epochs are cheapest.
class Replay {
 public:
  Replay(const Recording& recording, const Dataset& dataset, const Learning& learning,
         std::stop_token stop = {});

  // After a stop, it may give an earlier epoch.
  Snapshot at(Epoch epoch);

 private:
  const Recording& recording_;
  const Dataset& dataset_;
  Learning learning_;
  std::stop_token stop_;
  std::optional<SingleTrainer> trainer_;
};

}  // namespace mlpviz
