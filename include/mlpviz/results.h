// What training gives: scores, snapshots and the history of a run.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "mlpviz/learning.h"
#include "mlpviz/matrix.h"
#include "mlpviz/network.h"

namespace mlpviz {

struct Metrics {
  double error = 0;
  double sse = 0;
  double max_error = 0;
  std::optional<double> accuracy;  // when classifying

  bool operator==(const Metrics&) const = default;
};

inline std::optional<Metrics> if_finite(const Metrics& metrics) {
  return std::isfinite(metrics.error) && std::isfinite(metrics.sse) ? std::optional(metrics) : std::nullopt;
}

inline bool is_met(const StopRule& rule, const Metrics& metrics) {
  switch (rule.figure) {
    case StopRule::Figure::error:
      return metrics.error <= rule.bound;
    case StopRule::Figure::sse:
      return metrics.sse <= rule.bound;
    case StopRule::Figure::max_error:
      return metrics.max_error <= rule.bound;
    case StopRule::Figure::accuracy:
      return metrics.accuracy >= rule.bound;
    case StopRule::Figure::none:
      break;
  }
  return false;
}

enum class Status { running, converged, epoch_limit, diverged, interrupted, stopped_early };
inline Names names_of(Status) {
  return {"running", "converged", "epoch-limit", "diverged", "interrupted", "stopped-early"};
}

// The figures of the weights as they stand after `epoch` epochs.
struct Score {
  Epoch epoch = 0;
  Metrics train;
  std::optional<Metrics> test;
  std::optional<Metrics> validation = {};

  bool operator==(const Score&) const = default;
};

// One moment of a run.
struct Snapshot {
  Score score;
  Network network;
  // Set for a moment after a single update: how many updates the run has had, and the patterns of the last.
  std::optional<std::uint64_t> updates;
  std::vector<std::size_t> presented;
  std::vector<float> own_inputs = {};  // for the activations view to show, in place of a pattern
};

// How a run ended. After divergence, `last` is the last finite state, one epoch before the overflow.
struct Outcome {
  Status status = Status::running;
  Snapshot last;
  std::vector<Score> trend = {};      // at the diagnosis's trend_epochs, as far as the run came
  std::optional<Snapshot> best = {};  // the epoch with the lowest validation error
  Keep keep = Keep::best;

  // The result of the run.
  const Snapshot& kept() const { return best && keep == Keep::best ? *best : last; }
};

// A whole run in bounded memory, for whatever must stay fixed over an animation.
struct History {
  Outcome outcome;
  std::vector<Score> curve;    // from epoch 0 to the last: every epoch of a short run, else a few thousand
  std::vector<Snapshot> path;  // likewise: a few hundred, fewer for a large network
};

// What a layer computed, as [pattern][neuron].
struct Signals {
  Matrix sums;
  Matrix outputs;
  Matrix deltas;      // -dloss/dsum; empty after a forward pass alone
  Matrix masks = {};  // under dropout, the factor of each hidden output: 0, or 1 / (1 - dropout)

  float mask(std::size_t pattern, std::size_t neuron) const {
    return masks.rows == 0 ? 1 : masks.at(pattern, neuron);
  }
  // What the next layer gets.
  Matrix masked_outputs() const {
    Matrix passed = outputs;
    for (std::size_t n = 0; n < masks.values.size(); ++n) passed.values[n] *= masks.values[n];
    return passed;
  }
};

// Every number of one weight update.
struct StepTrace {
  Epoch epoch = 0;                    // whole epochs before this step
  std::uint64_t update = 0;           // its number in the run, from 1
  std::vector<std::size_t> patterns;  // the batch, from 0
  std::vector<Signals> layers;
  Network before;
  Network gradient;  // dloss/dweight, averaged over the batch, without the penalties
  Network after;
  // What the optimizer keeps for each weight, after the step. See src/core/engine/simd/optimizers-inl.h.
  std::vector<Network> memory;
  float eta = 0;  // as the schedule had it
};

}  // namespace mlpviz
