// Trains many runs on one dataset at once, as a sweep does.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <stop_token>
#include <vector>

#include "core/engine/single_trainer.h"
#include "mlpviz/results.h"

namespace mlpviz {

// A run that has begun, with all that it needs to go on.
struct RunInFlight {
  Run run;
  Epoch round_end = 0;  // the epoch that it is on its way to
  std::vector<double> errors = {};
  std::vector<Score> trend = {};
};

struct QueuedRun {
  Network start;
  Learning learning;
  std::optional<RunInFlight> begun = {};  // takes the place of `start`
};

struct FinishedRun {
  Outcome outcome;
  std::vector<double> errors;  // at each of the sampled epochs; a run that has ended keeps its last error
};

// Trains `count` runs on one dataset, across vector lanes and threads, to the same bits as one by one.
// The runs may differ in anything; neighbours of one shape, optimizer and batch are trained together.
// `run_at` is called in order, by one thread at a time; `finished` from several threads at once. The sampled
// epochs rise strictly. Memory does not grow with `count`. After a stop, it returns the runs that
// it has asked for and not finished, by their index.
std::map<std::size_t, RunInFlight> train_many(
    const Dataset& dataset, std::size_t count, const std::function<QueuedRun(std::size_t)>& run_at,
    std::span<const Epoch> sampled_epochs,
    const std::function<void(std::size_t, const FinishedRun&)>& finished, std::size_t threads,
    const std::stop_token& stop);

}  // namespace mlpviz
