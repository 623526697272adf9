#include "core/views/common/timeline.h"

#include <algorithm>

#include "core/engine/trainer.h"

namespace mlpviz {
namespace {

// Single updates are slow, so a run is searched only this far.
constexpr std::uint64_t kMostSearchedUpdates = 1000;

std::uint64_t updates_in(const Story& story) {
  return story.history.outcome.last.score.epoch *
         updates_per_epoch(story.settings.learning, story.dataset.train.size());
}

std::uint64_t updates_shown(const Story& story, const PictureSettings& pictures) {
  return is_perceptron(story) ? updates_in(story)
                              : std::min<std::uint64_t>(updates_in(story), pictures.frames - 1);
}

Trainer trainer_at_start(const Story& story) {
  return {{story.history.path.front().network}, story.dataset, story.settings.learning};
}

double epochs_in(const Story& story, std::uint64_t updates) {
  return static_cast<double>(updates) /
         static_cast<double>(updates_per_epoch(story.settings.learning, story.dataset.train.size()));
}

}  // namespace

bool is_perceptron(const Story& story) {
  const std::vector<Layer>& layers = story.history.outcome.last.network.layers;
  return layers.size() == 1 && layers.front().activation == Activation::step;
}

std::vector<Correction> first_corrections(const Story& story, std::size_t most) {
  std::vector<Correction> corrections;
  Trainer trainer = trainer_at_start(story);
  const std::uint64_t last = std::min(updates_in(story), kMostSearchedUpdates);
  for (std::uint64_t update = 1; update <= last && corrections.size() < most; ++update) {
    StepTrace trace = trainer.step();
    if (trace.after != trace.before) corrections.push_back({update, std::move(trace.after)});
  }
  return corrections;
}

Axis epoch_axis(std::span<const Story> stories, const PictureSettings& pictures) {
  double last = 0;
  for (const Story& story : stories)
    last = std::max(last, pictures.by_updates() ? epochs_in(story, updates_shown(story, pictures))
                                                : epochs_done(story, story.history.outcome.last));
  return {.high = last > 0 ? last : 1, .title = "epoch", .whole = last == 0 || last >= 1};
}

double epochs_done(const Story& story, const Snapshot& moment) {
  return moment.updates ? epochs_in(story, *moment.updates) : static_cast<double>(moment.score.epoch);
}

std::vector<TimedScore> scores_shown(const Story& story, const PictureSettings& pictures) {
  std::vector<TimedScore> scores;
  const std::uint64_t updates = updates_shown(story, pictures);
  if (!pictures.by_updates() || updates > std::max<std::uint64_t>(pictures.frames, kMostSearchedUpdates)) {
    for (const Score& score : story.history.curve)
      scores.push_back({static_cast<double>(score.epoch), score});
    return scores;
  }
  // Within an epoch the error can do anything, and the history does not hold that.
  constexpr std::uint64_t kMostScores = 500;
  Trainer trainer = trainer_at_start(story);
  for (std::uint64_t update = 0; update <= updates; ++update) {
    if (update > 0) trainer.step();
    if (update % (updates / kMostScores + 1) == 0 || update == updates)
      scores.push_back({epochs_in(story, update), trainer.score()});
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
