// Trains a network in memory, by epochs or by single updates, and keeps the history that pictures need.
#pragma once

#include <memory>

#include "mlpviz/dataset.h"
#include "mlpviz/error.h"
#include "mlpviz/learning.h"
#include "mlpviz/monitor.h"
#include "mlpviz/network.h"
#include "mlpviz/results.h"

namespace mlpviz {

struct Recording;
struct TrainerState;

struct TrainerOptions {
  std::size_t threads = 1;   // never changes a result
  bool keep_history = true;  // without it a short run is faster, and cannot be drawn
  bool keep_trend = true;    // the scores of a dozen epochs, from which a run is diagnosed
};

// One thread at a time may use a trainer. Trainers on several threads may share a dataset, which must
// not change while they live.
class Trainer {
 public:
  // Refuses a network, patterns and a way of learning that do not fit together.
  Trainer(Network start, Dataset dataset, const Learning& learning = {}, const TrainerOptions& options = {});
  Trainer(Network start, std::shared_ptr<const Dataset> dataset, const Learning& learning = {},
          const TrainerOptions& options = {});
  Trainer(Trainer&&) noexcept;
  Trainer& operator=(Trainer&&) noexcept;
  ~Trainer();

  // Trains until the stop rule is met, the patience or the epochs run out, the run diverges or the monitor
  // stops it. A run that diverges returns to its last finite epoch, and one that was stopped can go on.
  Status run(const Monitor& monitor = {}) { return run_epochs(kLastEpoch, monitor); }
  // Likewise, but for at most so many epochs. One that steps have begun counts among them.
  Status run_epochs(Epoch count, const Monitor& monitor = {});

  // One weight update with all its numbers, even after the run has converged or reached its limit.
  StepTrace step();

  Status status() const;
  Epoch epoch() const;  // how many are complete
  // The present weights and their figures; but once a run has ended, those that Learning's `keep` asks for.
  const Network& network() const;
  Score score() const;
  Snapshot snapshot() const;  // always the present
  History history() const;    // up to now
  const std::shared_ptr<const Dataset>& dataset() const;
  const Learning& learning() const;

 private:
  friend Recording recording_of(const Trainer& trainer);
  friend Recording final_recording_of(Trainer trainer);
  friend TrainerState state_of(const Trainer& trainer);
  friend Trainer resumed_trainer(TrainerState saved, std::shared_ptr<const Dataset> dataset,
                                 const Learning& learning, std::size_t threads);

  Trainer();

  struct State;
  State& state() const;

  std::unique_ptr<State> state_;
};

}  // namespace mlpviz
