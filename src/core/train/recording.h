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
struct GeometricSchedule {
  Epoch density = 1;
  Epoch least_gap = 1;
  Epoch next = 0;

  bool take(Epoch epoch) {
    if (epoch < next) return false;
    next = epoch + std::max(least_gap, epoch / density);
    return true;
  }

  void halve() {
    density = std::max<Epoch>(1, density / 2);
    least_gap *= 2;
  }
};

// All that a trainer needs to go on in another process.
struct TrainerState {
  RunState run;
  std::optional<RunState> ahead;
  Recording recording;
  GeometricSchedule curve;
  GeometricSchedule path;
};

TrainerState state_of(const Trainer& trainer);

// The epoch limit may be another than before, once `suit_trend` has been called.
Trainer resumed_trainer(TrainerState saved, std::shared_ptr<const Dataset> dataset, const Learning& learning,
                        std::size_t threads);

// The diagnosis wants scores at epochs that depend on the limit. Those that are neither recorded nor among
// the `known` are found by replay.
void suit_trend(TrainerState& saved, std::vector<Score> known, const Dataset& dataset,
                const Learning& learning);

class Recorder {
 public:
  // Beside two copies each of the starting and the final weights, it keeps at most `most_bytes`.
  Recorder(const Learning& learning, bool whole, std::size_t most_bytes = 48'000'000);

  void save(TrainerState& into) const;
  void restore(TrainerState&& saved);

  // The next epoch that it wants to see.
  Epoch next() const;

  // Keeps what is due at the run's epoch, which is a whole one.
  void note(SingleTrainer& run);

  // For a run that takes another way from this epoch on.
  void forget_from(Epoch epoch);
  // The last at or before this epoch.
  const RunState& checkpoint_before(Epoch epoch) const;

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
