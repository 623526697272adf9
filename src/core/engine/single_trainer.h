// Takes one run through epochs or single updates, and scores it. It keeps no history; a Trainer does.
#pragma once

#include <memory>
#include <stop_token>

#include "core/engine/lockstep_trainer.h"

namespace mlpviz {

// The metrics on the training patterns, computed once for each state.
const Metrics& measured(Run& run, const Dataset& dataset, std::size_t threads = 1);

// Held-out figures that are not finite are left out.
Score score_of(Run& run, const Dataset& dataset, std::size_t threads = 1);

// The run's best epoch, if it has one.
std::optional<Snapshot> best_snapshot(const Run& run, const Dataset& dataset, std::size_t threads = 1);

// What a network answers to the patterns of a dataset, as [pattern][output].
struct Outputs {
  Matrix train;
  Matrix test;
  Matrix validation;
};

// The dataset must outlive it.
class SingleTrainer {
 public:
  // Refuses arguments that do not fit together, and starting weights whose outputs are not finite.
  SingleTrainer(const RunState& start, const Dataset& dataset, const Learning& learning,
                std::size_t threads = 1, std::optional<RunState> ahead = {});

  // Trains until `epoch` or the end of the run. Divergence and interruption leave a whole, finite epoch.
  void advance_to(Epoch epoch, const std::stop_token& stop = {});

  // One weight update in the plain loops of backpropagation.cc, whatever the stop rule and the epoch limit
  // say.
  StepTrace step();

  // One such update or more by the vector code, which is far quicker for a large network. Returns the last
  // batch's patterns.
  std::vector<std::size_t> step_untraced(std::uint64_t updates = 1);

  // The next step takes the batch that holds this pattern, from 0. Those before it in the epoch are left out.
  void skip_to(std::size_t pattern) { lockstep_->skip_to(run_.state, pattern); }

  // Sets the status anew from where the run stands, after single updates or an interruption.
  void judge();
  // Ends the run as diverged, in an earlier state.
  void diverge_at(const RunState& finite);

  // What the optimizer keeps for each weight now, as in a step's trace.
  std::vector<Network> memory() const;

  Epoch epoch() const { return state().epoch; }
  Status status() const { return state().status; }
  const RunState& state() const { return run_.state; }
  const std::optional<RunState>& ahead() const { return run_.ahead; }
  Score score();
  Snapshot snapshot();
  std::optional<Snapshot> best() const { return best_snapshot(run_, *dataset_, threads_); }
  bool keeps_an_earlier_epoch() const;

  // Of the weights that the run keeps. If it can, it takes them from the passes that gave the score, so that
  // a large run that is interrupted ends without another.
  Outputs outputs();

 private:
  void move_past(std::size_t patterns);
  Metrics metrics_on(const Patterns& part, Matrix* outputs);

  const Dataset* dataset_;
  std::size_t threads_;
  Run run_;
  std::unique_ptr<LockstepTrainer> lockstep_;
  bool is_loaded_ = false;      // the state is in the lockstep trainer too
  std::optional<Score> score_;  // of the state
  Matrix test_outputs_;
};

}  // namespace mlpviz
