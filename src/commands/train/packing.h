// The fields of the state of runs, for packing.
#pragma once

#include "core/train/many_runs.h"
#include "core/train/recording.h"
#include "io/store/packing.h"

namespace mlpviz {

// What a run had at its last save.
struct SavedRun {
  TrainerState trainer;
  std::vector<Score> logged;  // the first rows of the log, in which the diagnosis of another limit may look
};

// A change here needs a new version of the state.
auto fields(Is<Metrics> auto& its) { return std::tie(its.error, its.sse, its.max_error, its.accuracy); }
auto fields(Is<Score> auto& its) { return std::tie(its.epoch, its.train, its.test, its.validation); }
auto fields(Is<Snapshot> auto& its) { return std::tie(its.score, its.network); }
auto fields(Is<BestEpoch> auto& its) { return std::tie(its.epoch, its.error, its.network); }
auto fields(Is<RunState> auto& its) {
  return std::tie(its.network, its.memory, its.epoch, its.position, its.status, its.best);
}
auto fields(Is<GeometricSchedule> auto& its) { return std::tie(its.density, its.least_gap, its.next); }
auto fields(Is<History> auto& its) { return std::tie(its.outcome.trend, its.curve, its.path); }
auto fields(Is<Recording> auto& its) { return std::tie(its.history, its.checkpoints, its.whole); }
auto fields(Is<TrainerState> auto& its) {
  return std::tie(its.run, its.ahead, its.recording, its.curve, its.path);
}
auto fields(Is<SavedRun> auto& its) { return std::tie(its.trainer, its.logged); }
auto fields(Is<RunInFlight> auto& its) {
  return std::tie(its.run.state, its.run.ahead, its.round_end, its.errors, its.trend);
}

}  // namespace mlpviz
