#include "core/views/common/error_chart.h"

#include <algorithm>
#include <cmath>

#include "core/scene/typography.h"
#include "core/views/common/timeline.h"

namespace mlpviz {
namespace {

// The error at which the run stops, if its rule can be told in errors.
std::optional<double> stopping_error(const RecordedRun& run) {
  const Learning& learning = run.learning;
  if (learning.stop.bound <= 0) return std::nullopt;
  if (learning.stop.figure == StopRule::Figure::error) return learning.stop.bound;
  if (learning.stop.figure == StopRule::Figure::sse && learning.loss == Loss::squared)
    return learning.stop.bound / (2 * static_cast<double>(run.dataset.train.size()));
  return std::nullopt;
}

std::optional<double> shared_stopping_error(std::span<const RecordedRun> runs) {
  const auto first = stopping_error(runs.front());
  const bool shared = std::all_of(runs.begin(), runs.end(),
                                  [&](const RecordedRun& run) { return stopping_error(run) == first; });
  return shared ? first : std::nullopt;
}

Axis error_axis(const std::vector<std::vector<TimedScore>>& all_scores, std::optional<double> stop,
                bool in_progress) {
  Extent positive;
  Extent test;
  bool reaches_zero = false;
  const auto include = [&](double error) {
    if (error > 0) positive.include(error);
    reaches_zero = reaches_zero || error == 0;
  };
  for (const std::vector<TimedScore>& scores : all_scores) {
    for (const TimedScore& timed : scores) {
      include(timed.score.train.error);
      if (timed.score.test) test.include(timed.score.test->error);
    }
  }
  if (!test.empty()) {
    include(test.low);
    include(test.high);
    // A training error that falls without end would flatten the test curve.
    positive.low = std::max(positive.low, test.low / 100);
  }
  if (stop) include(*stop);
  if (positive.empty()) return {0, 1};
  if (in_progress && !reaches_zero) return log_axis(in_decades(positive), 0.07);
  if (positive.high < (reaches_zero ? 100 : 8) * positive.low) return {0, 1.12 * positive.high};
  Axis axis = log_axis(positive, 0.07);
  if (stop) axis.low = std::min(axis.low, *stop / std::pow(axis.high / *stop, 0.22));
  return axis;
}

}  // namespace

Stroke race_stroke(const Theme& theme, std::size_t run) {
  return theme.line(theme.series(run < 2 ? 1 - run : run), run, 2.2);
}

ErrorChart::ErrorChart(std::span<const RecordedRun> runs, const Rect& area, const Canvas& canvas)
    : runs_(runs.begin(), runs.end()) {
  const Theme& theme = canvas.theme;
  const bool race = runs.size() > 1;
  Legend legend;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    const Stroke training = race ? race_stroke(theme, run) : Stroke{theme.ink, 2};
    const Stroke test =
        race ? Stroke{training.color, 1.1, training.dashes} : theme.line(theme.series(1), 1, 1.8);
    if (runs[run].dataset.test.size() > 0) {
      curves_.push_back({run, true, test});
      legend = {{"training", Stroke{theme.ink, training.width}},
                {"test", race ? Stroke{theme.ink, test.width} : test}};
    }
    curves_.push_back({run, false, training});
  }
  std::vector<std::vector<TimedScore>> all_scores;
  for (const RecordedRun& run : runs) all_scores.push_back(scores_shown(run));
  const auto stop =
      runs.front().first_updates && !runs.front().in_progress() ? std::nullopt : shared_stopping_error(runs);
  chart_ = draw_chart(
      canvas, area,
      {"Error", epoch_axis(runs), error_axis(all_scores, stop, runs.front().in_progress()), legend});

  for (Curve& curve : curves_) {
    for (const auto& [epochs, score] : all_scores[curve.run])
      if (!curve.test || score.test)
        curve.places.push_back(place(epochs, (curve.test ? *score.test : score.train).error));
    curve.places = thinned(envelope(curve.places, 2), 0.2);
    canvas.lines(within(curve.places), {theme.tint(curve.stroke.color, 0.25), 1.4, curve.stroke.dashes});
  }
  if (stop) draw_stop_line(canvas, runs.front());
}

Point ErrorChart::place(double epoch, double error) const {
  return chart_.at(std::min(epoch, chart_.x.high), std::min(error, chart_.y.high));
}

void ErrorChart::draw_stop_line(const Canvas& canvas, const RecordedRun& run) const {
  const Rect& plot = chart_.plot;
  const double y = place(0, stopping_error(run).value_or(0)).y;
  if (y < plot.y + 20 || y > plot.bottom() - 2) return;
  canvas.line({plot.x, y}, {plot.right(), y}, {canvas.theme.muted, 1, {4, 4}});
  const StopRule& rule = run.learning.stop;
  const std::string figure = rule.figure == StopRule::Figure::sse ? "sse " : "";
  canvas.add(Text{"stop at " + figure + figure_text(rule.bound),
                  {plot.x + 8, plot.bottom() - y >= 17 ? y + 9 : y - 10},
                  kNoteFont,
                  canvas.theme.muted});
}

void ErrorChart::draw(const Canvas& canvas, std::span<const Snapshot> moments) const {
  for (const Curve& curve : curves_) {
    const Score& score = moments[curve.run].score;
    if (curve.test && !score.test) continue;
    const double epoch = runs_[curve.run].epochs_at(moments[curve.run]);
    const Point now = place(epoch, (curve.test ? *score.test : score.train).error);
    canvas.lines(within(curve_until(curve.places, now)), curve.stroke);
    const double bottom = chart_.plot.bottom();
    canvas.marks({{now.x, std::min(now.y, bottom)}},
                 {curve.stroke.color, 4.5, !curve.test, now.y > bottom ? Marker::wedge : Marker::circle});
  }
}

}  // namespace mlpviz
