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
      for (const auto& held_out : {timed.score.validation, timed.score.test}) {
        if (held_out) test.include(held_out->error);
      }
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

Mark best_mark(Color color) { return {color, 7, false, Marker::diamond}; }

}  // namespace

Stroke race_stroke(const Theme& theme, std::size_t run) {
  return theme.line(theme.series(run < 2 ? 1 - run : run), run, 2.2);
}

ErrorChart::ErrorChart(std::span<const RecordedRun> runs, const Rect& area, const Canvas& canvas)
    : runs_(runs.begin(), runs.end()) {
  const Theme& theme = canvas.theme;
  const Legend legend = choose_curves(theme);
  std::vector<std::vector<TimedScore>> all_scores;
  for (const RecordedRun& run : runs) all_scores.push_back(scores_shown(run));
  const auto stop =
      runs.front().first_updates && !runs.front().in_progress() ? std::nullopt : shared_stopping_error(runs);
  chart_ = draw_chart(
      canvas, area,
      {"Error", epoch_axis(runs), error_axis(all_scores, stop, runs.front().in_progress()), legend});

  if (runs.size() == 1) draw_best_and_stop(canvas, runs.front());
  for (Curve& curve : curves_) {
    for (const auto& [epochs, score] : all_scores[curve.run])
      if (const auto error = error_in(score, curve.part)) curve.places.push_back(place(epochs, *error));
    curve.places = thinned(envelope(curve.places, 2), 0.2);
    canvas.lines(within(curve.places), {theme.tint(curve.stroke.color, 0.25), 1.4, curve.stroke.dashes});
  }
  if (stop) draw_stop_line(canvas, runs.front());
}

std::optional<double> ErrorChart::error_in(const Score& score, Part part) {
  if (part == Part::training) return score.train.error;
  const std::optional<Metrics>& held_out = part == Part::test ? score.test : score.validation;
  return held_out ? std::optional(held_out->error) : std::nullopt;
}

// In a race the colour tells the run, and the stroke the part.
Legend ErrorChart::choose_curves(const Theme& theme) {
  const bool race = runs_.size() > 1;
  const auto stroke_of = [&](Part part, const Stroke& of_run) -> Stroke {
    if (part == Part::training) return of_run;
    if (part == Part::test)
      return race ? Stroke{of_run.color, 1.1, of_run.dashes} : theme.line(theme.series(1), 1, 1.8);
    return race ? Stroke{of_run.color, 1.6, {1.5, 3.5}} : theme.line(theme.series(2), 2, 1.8);
  };
  const Stroke plain{theme.ink, race ? 2.2 : 2};
  for (std::size_t run = 0; run < runs_.size(); ++run) {
    const auto parts = runs_[run].dataset.parts();
    for (const Part part : {Part::test, Part::validation, Part::training}) {
      if (parts.at(static_cast<std::size_t>(part))->size() > 0)
        curves_.push_back({run, part, stroke_of(part, race ? race_stroke(theme, run) : plain)});
    }
  }
  Legend legend;
  for (const auto& [part, name] :
       {std::pair(Part::training, "training"), std::pair(Part::validation, "validation"),
        std::pair(Part::test, "test")}) {
    if (std::ranges::count(curves_, part, &Curve::part) > 0) legend.push_back({name, stroke_of(part, plain)});
  }
  if (race && std::ranges::count(curves_, Part::validation, &Curve::part) > 0)
    legend.push_back({.label = "best epoch", .mark = best_mark(theme.ink)});
  return legend.size() > 1 ? legend : Legend();
}

void ErrorChart::draw_best_and_stop(const Canvas& canvas, const RecordedRun& run) const {
  const Outcome& outcome = run.history().outcome;
  if (!outcome.best || static_cast<double>(outcome.best->score.epoch) > chart_.x.high) return;
  const Rect& plot = chart_.plot;
  const auto mark = [&](Epoch epoch, const std::string& name, Color color) {
    const double x = place(static_cast<double>(epoch), chart_.y.high).x;
    canvas.line({x, plot.y}, {x, plot.bottom()}, {color, 1.2, {4, 3}});
    Text text{name + grouped_text(epoch), {x - 6, plot.y + 11}, kNoteFont, color, Align::right};
    if (canvas.bounds(text).x < plot.x + plot.width / 5)
      text = {text.text, {x + 6, plot.y + 11}, kNoteFont, color};
    return text;
  };
  Text best =
      mark(outcome.best->score.epoch, run.in_progress() ? "best so far: " : "best: ", canvas.theme.series(2));
  if (outcome.status == Status::stopped_early && !run.first_updates) {
    const Text stop = mark(outcome.last.score.epoch, "stopped: ", canvas.theme.muted);
    if (canvas.bounds(best).right() + 8 > canvas.bounds(stop).x) best.anchor.y += 17;
    canvas.label(stop);
  }
  canvas.label(best);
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
    const std::optional<double> error = error_in(moments[curve.run].score, curve.part);
    if (!error) continue;
    const double epoch = runs_[curve.run].epochs_at(moments[curve.run]);
    const Point now = place(epoch, *error);
    canvas.lines(within(curve_until(curve.places, now)), curve.stroke);
    const double bottom = chart_.plot.bottom();
    const std::optional<Snapshot>& best = runs_[curve.run].history().outcome.best;
    if (curve.part == Part::validation && best && static_cast<double>(best->score.epoch) <= epoch)
      canvas.marks({place(static_cast<double>(best->score.epoch), best->score.validation.value().error)},
                   best_mark(curve.stroke.color));
    canvas.marks({{now.x, std::min(now.y, bottom)}}, {curve.stroke.color, 4.5, curve.part == Part::training,
                                                      now.y > bottom ? Marker::wedge : Marker::circle});
  }
}

}  // namespace mlpviz
