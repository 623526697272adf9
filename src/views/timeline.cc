#include "views/timeline.h"

#include <algorithm>

#include "engine/trainer.h"

namespace mlpviz {
namespace {

std::uint64_t updates_shown(const Story& story, const PictureSettings& pictures) {
  const Epoch epochs = story.history.outcome.last.score.epoch;
  return std::min<std::uint64_t>(
      epochs * updates_per_epoch(story.settings.learning, story.dataset.train.size()), pictures.frames - 1);
}

double epochs_in(const Story& story, std::uint64_t updates) {
  return static_cast<double>(updates) /
         static_cast<double>(updates_per_epoch(story.settings.learning, story.dataset.train.size()));
}

}  // namespace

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
  if (!pictures.by_updates()) {
    for (const Score& score : story.history.curve)
      scores.push_back({static_cast<double>(score.epoch), score});
    return scores;
  }
  // Within an epoch the error can do anything, and the history does not hold that.
  constexpr std::uint64_t kMostScores = 500;
  const std::uint64_t updates = updates_shown(story, pictures);
  Trainer trainer({story.history.path.front().network}, story.dataset, story.settings.learning);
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
