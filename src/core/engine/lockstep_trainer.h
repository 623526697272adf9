// The loop over epochs, for one run or for several that share vector lanes.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <tuple>
#include <vector>

#include "core/engine/backend.h"

namespace mlpviz {

struct Run {
  RunState state;
  Learning learning;
  std::optional<Metrics> metrics = {};  // of the state, on the training patterns
  Matrix outputs = {};                  // on those, where the pass that gave the metrics has kept them
  // How far a long epoch had come when it was interrupted. `state` stays whole, for the run's files and for
  // an overflow to return to.
  std::optional<RunState> ahead = {};

  const RunState& latest() const { return ahead ? *ahead : state; }
};

// Runs on one dataset can go in lockstep if their keys are equal. They may differ in their weights, rates and
// goals.
using LockstepKey = std::tuple<std::vector<std::size_t>, std::vector<Activation>, Activation, Loss, Optimizer,
                               std::size_t, bool, bool, Epoch, bool, Schedule, bool>;
LockstepKey lockstep_key(const std::vector<std::size_t>& hidden_widths,
                         const std::vector<Activation>& hidden_activations, Activation output,
                         const Learning& learning);
LockstepKey lockstep_key(const Network& network, const Learning& learning);

// Takes runs through their epochs together, and ends each where its own stop rule, limit or overflow says.
class LockstepTrainer {
 public:
  // It looks at the stop token after each slice of an epoch.
  LockstepTrainer(Layout layout, const Run& model, const Dataset& dataset, std::size_t threads = 1,
                  std::size_t products_in_a_slice = 1'000'000'000);

  // The runs have the key of the model, are still running, and stand at the same point.
  // Refuses starting weights whose outputs are not finite.
  // `are_loaded` promises that they are as the last call left them, which spares copying their weights.
  void advance(std::span<Run* const> runs, Epoch until, const std::stop_token& stop, bool are_loaded = false);

  // Of the one run that the last call left.
  Metrics measure(const Patterns& patterns, Matrix* outputs);

  // The patterns of the next update.
  std::vector<std::size_t> next_batch(const RunState& state);

  // Makes the next updates up to the epoch's end, whatever the stop rule says, and returns how many patterns
  // they took. It leaves the state's position as it is.
  std::size_t learn_batches(Run& run, std::uint64_t most);

  // Moves on to the batch of this epoch that holds the pattern, without learning from those before it.
  void skip_to(RunState& state, std::size_t pattern);

  std::uint64_t updates_before(Epoch epoch, std::size_t position) const;

 private:
  class Round;

  bool has_long_epochs() const { return slice_ < dataset_.train.size(); }
  std::size_t batch_size_at(std::size_t position) const { return std::min(batch_, order_.size() - position); }
  std::span<const PatternIndex> order_of(Epoch epoch);
  void learn(Epoch epoch, std::size_t position, std::size_t count);
  float safe_square_sum(const Network& shape);

  const Dataset& dataset_;
  Learning learning_;
  std::size_t threads_;
  std::size_t batch_;
  std::size_t batches_;  // in an epoch
  std::size_t slice_;    // patterns between two looks at the stop token
  std::unique_ptr<Backend> backend_;
  std::vector<PatternIndex> order_;
  std::optional<Epoch> ordered_epoch_;
  std::optional<float> safe_square_sum_;
  std::uint64_t skipped_updates_ = 0;
};

}  // namespace mlpviz
