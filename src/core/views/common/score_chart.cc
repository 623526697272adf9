#include "core/views/common/score_chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/numbers.h"
#include "core/scene/typography.h"
#include "core/views/common/lane_heading.h"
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
  const bool shared =
      std::ranges::all_of(runs, [&](const RecordedRun& run) { return stopping_error(run) == first; });
  return shared ? first : std::nullopt;
}

// The values of the curves: all, those of held-out patterns, and those after a run's first steep moments.
struct CurveExtents {
  Extent all;
  Extent positive;
  Extent held_out;
  Extent settled;
};

Axis error_axis(CurveExtents extents, std::optional<double> stop, bool in_progress,
                std::optional<AxisKind> kind) {
  Extent& positive = extents.positive;
  const Extent& held_out = extents.held_out;
  const bool reaches_zero = extents.all.low == 0;
  if (stop) positive.include(*stop);
  if (positive.empty()) return kind == AxisKind::log ? log_axis({}, 0) : Axis{0, 1};
  if (in_progress && kind != AxisKind::linear && (kind || !reaches_zero))
    return log_axis(in_decades(positive), 0.07);
  // The start, or a training error that falls without end, would flatten a held-out curve that has a floor.
  if (!held_out.empty() && !in_progress) {
    const double top = std::max(1.25 * extents.settled.high, 2 * held_out.low);
    if (kind == AxisKind::linear || (!kind && top < 15 * held_out.low))
      return {0, positive.high < 1.5 * top ? 1.12 * positive.high : top};
    if (!kind) positive.low = std::max(positive.low, held_out.low / 100);
  }
  if (kind ? kind == AxisKind::linear : positive.high < (reaches_zero ? 100 : 8) * positive.low)
    return {0, in_progress ? rounded_up(positive.high) : 1.12 * positive.high};
  Axis axis = log_axis(positive, 0.07);
  if (stop) axis.low = std::min(axis.low, *stop / std::pow(axis.high / *stop, 0.22));
  return axis;
}

Axis accuracy_axis(const CurveExtents& extents, bool in_progress) {
  const double high = in_progress || extents.all.high > 0.9 ? 1 : extents.all.high;
  const double low =
      in_progress ? 0 : std::max(extents.all.low, 1.5 * extents.settled.low - 0.5 * high - 0.02);
  Axis axis = linear_axis({std::min(low, high - 0.05), high}, 0.06);
  axis.percent = true;
  return axis;
}

Mark best_mark(Color color) { return {color, 7, false, Marker::diamond}; }

}  // namespace

ScoreChart::ScoreChart(Figure figure, const ViewContext& context, const Canvas& canvas)
    : figure_(figure), runs_(context.runs) {
  const Theme& theme = canvas.theme;
  const Legend legend = choose_curves(theme);
  for (Curve& curve : curves_) {
    for (const auto& [epochs, score] : scores_shown(runs_[curve.run]))
      if (const auto value = value_in(score, curve.part)) curve.places.push_back({epochs, *value});
  }
  const bool can_stop = figure == Figure::error && (!context.run.first_updates || context.run.in_progress());
  const auto stop = can_stop ? shared_stopping_error(runs_) : std::nullopt;
  chart_ = draw_chart(canvas, context.area,
                      {figure == Figure::error ? "Error" : "Accuracy",
                       context.axis("epoch", epoch_axis(runs_)), vertical_axis(context, stop), legend});
  for (Curve& curve : curves_) {
    for (Point& point : curve.places) point = place(point.x, point.y);
    curve.places = thinned(envelope(curve.places, 2), 0.2);
    canvas.lines(within(curve.places), {theme.tint(curve.stroke.color, 0.25), 1.4, curve.stroke.dashes});
  }
  draw_marks_of_the_run(canvas, context.run, stop);
}

std::optional<double> ScoreChart::value_in(const Score& score, Part part) const {
  const std::optional<Metrics> metrics = part == Part::training ? score.train
                                         : part == Part::test   ? score.test
                                                                : score.validation;
  if (!metrics) return std::nullopt;
  return figure_ == Figure::error ? metrics->error : metrics->accuracy;
}

// In a race the colour tells the run, and the stroke the part. Test patterns decide it, so theirs is the
// boldest.
Legend ScoreChart::choose_curves(const Theme& theme) {
  const bool race = runs_.size() > 1;
  const bool tested =
      std::ranges::all_of(runs_, [](const RecordedRun& run) { return run.dataset.test.size() > 0; });
  const auto stroke_of = [&](Part part, const Stroke& of_run) -> Stroke {
    if (!race)
      return part == Part::training ? of_run
             : part == Part::test   ? theme.line(theme.series(1), 1, 2.4)
                                    : theme.line(theme.series(2), 2, 2);
    if (part == Part::validation) return {of_run.color, 1.6, {1.5, 3.5}};
    if (part == (tested ? Part::test : Part::training))
      return {of_run.color, tested ? 3 : of_run.width, of_run.dashes};
    return {theme.tint(of_run.color, 0.6), 1.1, of_run.dashes};
  };
  const Stroke plain{theme.ink, race ? 2.4 : 2};
  for (const Part part :
       {Part::validation, race ? Part::training : Part::test, race ? Part::test : Part::training}) {
    for (std::size_t run = 0; run < runs_.size(); ++run) {
      if (runs_[run].dataset.parts().at(static_cast<std::size_t>(part))->size() > 0)
        curves_.push_back({run, part, stroke_of(part, race ? race_stroke(theme, run) : plain)});
    }
  }
  Legend legend;
  for (const auto& [part, name] :
       {std::pair(Part::training, "training"), std::pair(Part::validation, "validation"),
        std::pair(Part::test, "test")}) {
    if (std::ranges::contains(curves_, part, &Curve::part)) legend.push_back({name, stroke_of(part, plain)});
  }
  if (race && std::ranges::contains(curves_, Part::validation, &Curve::part))
    legend.push_back({.label = "best epoch", .mark = best_mark(theme.ink)});
  return legend.size() > 1 ? legend : Legend();
}

// While the curves still hold values, and not places.
Axis ScoreChart::vertical_axis(const ViewContext& context, std::optional<double> stop) const {
  constexpr double kSteepShare = 0.02;
  const double steep_until = kSteepShare * epoch_axis(runs_).high;
  CurveExtents extents;
  for (const Curve& curve : curves_) {
    for (const Point point : curve.places) {
      extents.all.include(point.y);
      if (point.y > 0) extents.positive.include(point.y);
      if (curve.part != Part::training) extents.held_out.include(point.y);
      if (point.x >= std::min(steep_until, curve.places.back().x)) extents.settled.include(point.y);
    }
  }
  const bool in_progress = context.run.in_progress();
  if (figure_ == Figure::accuracy) return context.axis("accuracy", accuracy_axis(extents, in_progress));
  return context.axis("error", error_axis(extents, stop, in_progress, context.pictures.error_axis));
}

// The stop rule's line; and for a single run, its best epoch and its early stop.
void ScoreChart::draw_marks_of_the_run(const Canvas& canvas, const RecordedRun& run,
                                       std::optional<double> stop) const {
  const Theme& theme = canvas.theme;
  const Rect& plot = chart_.plot;
  std::vector<Text> labels;
  const auto mark = [&](Epoch epoch, const std::string& name, Color color) {
    const double x = place(static_cast<double>(epoch), chart_.y.high).x;
    if (!chart_.holds({x, plot.y})) return;
    canvas.line({x, plot.y}, {x, plot.bottom()}, {color, 1.2, {4, 3}});
    Text text{name + grouped_text(epoch), {x - 6, plot.y + 11}, kNoteFont, color, Align::right};
    if (canvas.bounds(text).x < plot.x + 4) text = {text.text, {x + 6, plot.y + 11}, kNoteFont, color};
    labels.push_back(std::move(text));
  };
  if (const Outcome& outcome = run.history().outcome; runs_.size() == 1 && outcome.best) {
    if (outcome.status == Status::stopped_early) mark(outcome.last.score.epoch, "stopped: ", theme.muted);
    mark(outcome.best->score.epoch, run.in_progress() ? "best so far: " : "best: ", theme.series(2));
    if (labels.size() == 2 && overlap(inset(canvas.bounds(labels[0]), -4), canvas.bounds(labels[1])))
      labels[1].anchor.y += 18;
  }
  const double y = place(0, stop.value_or(0)).y;
  if (stop && y >= plot.y + (labels.empty() ? 20 : 56) && y <= plot.bottom() - 2) {
    canvas.line({plot.x, y}, {plot.right(), y}, {theme.muted, 1, {4, 4}});
    const StopRule& rule = run.learning.stop;
    canvas.add(Text{fmt::format("stop at {}{}", rule.figure == StopRule::Figure::sse ? "sse " : "",
                                figure_text(rule.bound)),
                    {plot.x + 8, plot.bottom() - y >= 17 ? y + 9 : y - 10},
                    kNoteFont,
                    theme.muted});
  }
  for (Text& label : labels) canvas.label(std::move(label));
}

// Far above the chart, a curve would lose its digits.
Point ScoreChart::place(double epoch, double value) const {
  return chart_.at(epoch, std::min(value, chart_.y.value_at(chart_.y.log ? 3 : 1000)));
}

void ScoreChart::operator()(const Canvas& canvas, std::span<const Snapshot> moments,
                            std::size_t /*frame*/) const {
  const Rect& plot = chart_.plot;
  for (const Curve& curve : curves_) {
    const std::optional<double> value = value_in(moments[curve.run].score, curve.part);
    if (!value) continue;
    const double epoch = runs_[curve.run].epochs_at(moments[curve.run]);
    const Point now = place(epoch, *value);
    // A run that has gone back to its best epoch still shows the way that told it so.
    const Outcome& outcome = runs_[curve.run].history().outcome;
    const bool returned = runs_.size() > 1 && std::ranges::any_of(moments, [&](const Snapshot& other) {
                            return other.score.epoch > outcome.last.score.epoch;
                          });
    canvas.lines(within(returned ? curve.places : curve_until(curve.places, now)), curve.stroke);
    const std::optional<Snapshot>& best = outcome.best;
    if (curve.part == Part::validation && best && static_cast<double>(best->score.epoch) <= epoch) {
      const Point lowest =
          place(static_cast<double>(best->score.epoch), value_in(best->score, curve.part).value_or(0));
      if (chart_.holds(lowest)) canvas.marks({lowest}, best_mark(curve.stroke.color));
    }
    // Beyond the axis, the mark becomes an arrowhead at its edge.
    const Point shown{now.x, std::clamp(now.y, plot.y, plot.bottom())};
    const Marker marker = now.y > shown.y   ? Marker::wedge
                          : now.y < shown.y ? Marker::triangle
                                            : Marker::circle;
    const bool leads = runs_.size() > 1 ? curve.stroke.width > 2 : curve.part == Part::training;
    if (chart_.holds(shown))
      canvas.marks({shown}, {curve.stroke.color, runs_.size() > 1 && !leads ? 3.5 : 4.5, leads, marker});
  }
}

}  // namespace mlpviz
