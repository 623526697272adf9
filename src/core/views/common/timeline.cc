#include "core/views/common/timeline.h"

#include <algorithm>
#include <cmath>

namespace mlpviz {
namespace {

double epochs_shown(const RecordedRun& run) {
  const double done = run.first_updates ? run.epochs_in(run.first_updates->count) : run.epochs_at(run.last());
  if (!run.in_progress()) return done;
  return std::min(rounded_up(std::max(done, 1.0)), static_cast<double>(run.learning.epochs));
}

}  // namespace

Axis epoch_axis(std::span<const RecordedRun> runs) {
  double last = 0;
  for (const RecordedRun& run : runs) last = std::max(last, epochs_shown(run));
  return {.high = last > 0 ? last : 1,
          .title = "epoch",
          .whole = last == 0 || last >= (runs.front().within_epochs ? 4 : 1)};
}

std::vector<TimedScore> scores_shown(const RecordedRun& run) {
  if (run.first_updates && !run.first_updates->scores.empty()) return run.first_updates->scores;
  if (run.within_epochs) return run.within_epochs->scores;
  std::vector<TimedScore> scores;
  for (const Score& score : run.history().curve) scores.push_back({static_cast<double>(score.epoch), score});
  if (const std::optional<Snapshot>& best = run.history().outcome.best) {
    const TimedScore lowest{static_cast<double>(best->score.epoch), best->score};
    scores.insert(std::ranges::lower_bound(scores, lowest.epochs, {}, &TimedScore::epochs), lowest);
  }
  if (run.last().updates) scores.push_back({run.epochs_at(run.last()), run.last().score});
  return scores;
}

Polyline curve_until(const Polyline& curve, Point now) {
  Polyline past(curve.begin(), std::partition_point(curve.begin(), curve.end(),
                                                    [&](Point point) { return point.x < now.x; }));
  past.push_back(now);
  return past;
}

double rounded_up(double value) {
  const double decade = std::pow(10, std::floor(std::log10(value)));
  for (const double factor : {1, 2, 5})
    if (factor * decade >= value) return factor * decade;
  return 10 * decade;
}

Extent in_decades(const Extent& extent) {
  if (extent.empty()) return extent;
  return {std::pow(10, std::floor(std::log10(extent.low))),
          std::pow(10, std::floor(std::log10(extent.high)) + 1)};
}

}  // namespace mlpviz
