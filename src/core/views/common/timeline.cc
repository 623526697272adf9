#include "core/views/common/timeline.h"

#include <algorithm>

#include "core/engine/single_trainer.h"

namespace mlpviz {
namespace {

// Single updates are slow, so a run is searched only this far.
constexpr std::uint64_t kMostSearchedUpdates = 1000;

std::uint64_t updates_shown(const RecordedRun& run, const PictureSettings& pictures) {
  return is_perceptron(run) ? run.updates() : std::min<std::uint64_t>(run.updates(), pictures.frames - 1);
}

SingleTrainer trainer_at_start(const RecordedRun& run) {
  return {{run.history().path.front().network}, run.dataset, run.settings.learning};
}

double epochs_in(const RecordedRun& run, std::uint64_t updates) {
  return static_cast<double>(updates) /
         static_cast<double>(updates_per_epoch(run.settings.learning, run.dataset.train.size()));
}

}  // namespace

bool is_perceptron(const RecordedRun& run) {
  const std::vector<Layer>& layers = run.history().outcome.last.network.layers;
  return layers.size() == 1 && layers.front().activation == Activation::step;
}

std::vector<Correction> first_corrections(const RecordedRun& run, std::size_t most) {
  std::vector<Correction> corrections;
  SingleTrainer trainer = trainer_at_start(run);
  const std::uint64_t last = std::min(run.updates(), kMostSearchedUpdates);
  for (std::uint64_t update = 1; update <= last && corrections.size() < most; ++update) {
    const Network before = trainer.state().network;
    trainer.step_untraced();
    if (trainer.state().network != before) corrections.push_back({update, trainer.state().network});
  }
  return corrections;
}

Axis epoch_axis(std::span<const RecordedRun> runs, const PictureSettings& pictures) {
  double last = 0;
  for (const RecordedRun& run : runs)
    last = std::max(last, pictures.by_updates() ? epochs_in(run, updates_shown(run, pictures))
                                                : epochs_done(run, run.history().outcome.last));
  return {.high = last > 0 ? last : 1, .title = "epoch", .whole = last == 0 || last >= 1};
}

double epochs_done(const RecordedRun& run, const Snapshot& moment) {
  return moment.updates ? epochs_in(run, *moment.updates) : static_cast<double>(moment.score.epoch);
}

std::vector<TimedScore> scores_shown(const RecordedRun& run, const PictureSettings& pictures) {
  std::vector<TimedScore> scores;
  const std::uint64_t updates = updates_shown(run, pictures);
  if (!pictures.by_updates() || updates > std::max<std::uint64_t>(pictures.frames, kMostSearchedUpdates)) {
    for (const Score& score : run.history().curve)
      scores.push_back({static_cast<double>(score.epoch), score});
    return scores;
  }
  // Within an epoch the error can do anything, and the history does not hold that.
  constexpr std::uint64_t kMostScores = 500;
  SingleTrainer trainer = trainer_at_start(run);
  for (std::uint64_t update = 0; update <= updates; ++update) {
    if (update > 0) trainer.step_untraced();
    if (update % (updates / kMostScores + 1) == 0 || update == updates)
      scores.push_back({epochs_in(run, update), trainer.score()});
  }
  return scores;
}

Polyline curve_until(const Polyline& curve, Point now) {
  Polyline past(curve.begin(), std::partition_point(curve.begin(), curve.end(),
                                                    [&](Point point) { return point.x < now.x; }));
  past.push_back(now);
  return past;
}

}  // namespace mlpviz
