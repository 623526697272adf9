#pragma once

#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "core/engine/backend.h"

namespace mlpviz {

struct Runner {
  RunState state;
  Learning learning;
  std::optional<Metrics> metrics = {};  // of the state, on the training patterns
  Matrix outputs = {};                  // on those, where the pass that gave the metrics has kept them
};

// Whether two runs can share a squad: they may differ in their weights, rates and goals.
bool keep_step(const Runner& one, const Runner& other);

// Takes runs through their epochs together, and ends each where its own stop rule, limit or overflow says.
class Squad {
 public:
  Squad(Layout layout, const Runner& model, const Dataset& dataset, std::size_t threads = 1);

  // The runners keep step with the model, are still running, and stand at the same point.
  // Refuses starting weights whose outputs are not finite.
  void advance(std::span<Runner* const> runners, Epoch until, const std::stop_token& stop);

  // One update, whatever the stop rule says. Returns the patterns of its batch.
  std::vector<std::size_t> step(Runner& runner);

  // Moves on to the batch of this epoch that holds the pattern, without learning from those before it.
  void skip_to(RunState& state, std::size_t pattern);

  std::uint64_t updates_before(Epoch epoch, std::size_t position) const;

 private:
  class Round;

  bool has_long_epochs() const { return slice_ < dataset_.train.size(); }
  std::span<const PatternIndex> order_of(Epoch epoch);
  void learn(Epoch epoch, std::size_t position, std::size_t count);
  float safe_square_sum(const Network& shape);

  const Dataset& dataset_;
  Learning learning_;
  std::size_t threads_;
  std::size_t batch_;
  std::size_t batches_;  // in an epoch
  std::size_t slice_;    // patterns between two looks at the stop token
  std::unique_ptr<Machine> machine_;
  std::vector<PatternIndex> order_;
  std::optional<Epoch> ordered_epoch_;
  std::optional<float> safe_square_sum_;
  std::uint64_t skipped_updates_ = 0;
};

}  // namespace mlpviz
