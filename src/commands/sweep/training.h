// Training a sweep's runs on all threads.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <span>

#include "commands/sweep/setup.h"
#include "core/train/baselines.h"
#include "core/train/many_runs.h"

namespace mlpviz {

// How far a sweep has come.
struct SweepProgress {
  SweepRuns runs;                                     // those that are not finished are still `running`
  std::map<std::size_t, RunInFlight> in_flight = {};  // by their place among the records
};

// Takes a sweep on from where it stands, as often as it is stopped.
class SweepTrainer {
 public:
  SweepTrainer(const PreparedSweep& sweep, SweepProgress& progress, const Monitor& monitor);

  // Says whether all runs are finished.
  bool train(const std::stop_token& stop);

  std::size_t finished() const { return finished_; }

 private:
  // What is left to do on one base. Its patterns stay loaded until that is nothing.
  struct BaseWork {
    std::vector<std::size_t> queue;  // places among the records
    std::optional<Dataset> reloaded = {};
    std::optional<Baselines> baselines = {};
  };

  void train_base(const SweepBase& base, BaseWork& work, std::size_t threads, const std::stop_token& stop);
  QueuedRun queued_run(std::size_t place, const SweepBase& base, const Dataset& dataset);
  void finish(std::size_t place, const FinishedRun& result, const Baselines& baselines);

  const PreparedSweep& sweep_;
  SweepProgress& progress_;
  const Monitor& monitor_;
  bool weighs_classes_;
  std::vector<BaseWork> work_;
  std::atomic<std::size_t> finished_ = 0;
  std::mutex mutex_;  // for the runs in flight and the monitor
};

// Trains the runs with these rising numbers. After a stop, it gives those that had finished.
SweepRuns train_sweep(const PreparedSweep& sweep, std::span<const std::size_t> chosen,
                      const Monitor& monitor);

}  // namespace mlpviz
