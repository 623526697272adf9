// What is kept of a run as it trains, in bounded memory, and the way back to any of its epochs.
#pragma once

#include <algorithm>

#include "core/engine/single_trainer.h"
#include "mlpviz/trainer.h"

namespace mlpviz {

struct Recording {
  History history;
  std::vector<RunState> checkpoints;  // at the epochs of history.path, less the end of the run
  bool whole = true;                  // or else the history holds only the first and the last epoch
  Outputs outputs = {};               // of the kept weights; only final_recording_of gives them
};

// The run as far as it has come.
Recording recording_of(const Trainer& trainer);
// Likewise, without copying it.
Recording final_recording_of(Trainer trainer);

// Epochs whose gaps grow in proportion, so that their number grows only with the logarithm of the run's
// length.
class GeometricSchedule {
 public:
  explicit GeometricSchedule(Epoch density) : density_(density) {}

  Epoch next() const { return next_; }

  bool take(Epoch epoch) {
    if (epoch < next_) return false;
    next_ = epoch + std::max(least_gap_, epoch / density_);
    return true;
  }

  void halve() {
    density_ = std::max<Epoch>(1, density_ / 2);
    least_gap_ *= 2;
  }

 private:
  Epoch density_;
  Epoch least_gap_ = 1;
  Epoch next_ = 0;
};

class Recorder {
 public:
  // Beside two copies each of the starting and the final weights, it keeps at most `most_bytes`.
  Recorder(const Learning& learning, bool whole, std::size_t most_bytes = 48'000'000);

  // The next epoch that it wants to see.
  Epoch next() const;

  // Keeps what is due at the run's epoch, which is a whole one.
  void note(SingleTrainer& run);

  // The recording, with the present as its end.
  Recording finish(const RunState& state, Snapshot now) &&;

 private:
  Epoch next_of_trend() const;
  bool make_room(const RunState& state);

  std::vector<Epoch> trend_epochs_;
  std::size_t most_floats_;
  GeometricSchedule curve_{256};
  GeometricSchedule path_{64};
  Recording recording_;
};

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
