#include <algorithm>
#include <cmath>

#include "commands/sweep/charts.h"
#include "core/base/numbers.h"
#include "core/scene/typography.h"

namespace mlpviz {
namespace {

// One number of a group, with its spread.
struct Statistic {
  enum class Kind { share, count, error, score, r2 };
  std::string title;
  Kind kind;
  Metric metric = kError;  // for the last three kinds

  std::optional<Quartiles> of(const GroupSummary& group) const {
    if (kind != Kind::share) return kind == Kind::count ? group.epochs : group.metrics[metric];
    return Quartiles{group.converged_interval.low, group.converged, group.converged_interval.high};
  }
};
using Kind = Statistic::Kind;

// The one or two that say the most of this sweep.
std::vector<Statistic> statistics_for(const SweepChartContext& context) {
  const Statistic error{"Median error", Kind::error};
  const Statistic first = context.plan.has_stop_rule() ? Statistic{"Converged", Kind::share} : error;
  const std::optional<Metric> metric = deciding_metric(context.summary);
  if (metric == kTestBalancedAccuracy)
    return {first, {"Median balanced test accuracy", Kind::score, kTestBalancedAccuracy}};
  if (metric == kTestAccuracy) return {first, {"Median test accuracy", Kind::score, kTestAccuracy}};
  if (metric == kTestR2) return {first, {"Median test R²", Kind::r2, kTestR2}};
  if (metric == kTestError) return {first, {"Median test error", Kind::error, kTestError}};
  if (metric == kValidationError) return {first, {"Median validation error", Kind::error, kValidationError}};
  if (!context.plan.has_stop_rule()) return {first};
  const bool any_converged = std::ranges::any_of(context.summary.groups, &GroupSummary::converged);
  return {first, any_converged ? Statistic{"Median epochs of the converged runs", Kind::count} : error};
}

// Holds the groups' medians, or their whole spreads.
Axis statistic_axis(const Statistic& statistic, const SweepSummary& summary, bool with_spread) {
  if (statistic.kind == Kind::share) return percent_axis(with_spread ? 0.04 : 0);
  Extent extent;
  for (const GroupSummary& group : summary.groups) {
    const std::optional<Quartiles> value = statistic.of(group);
    if (!value) continue;
    // R² has no lower end, so the worst lie at the edge.
    if (statistic.kind == Kind::r2) extent.include(std::max(value->median, -1.0));
    for (const double part : {value->median, with_spread ? value->q1 : 0, with_spread ? value->q3 : 0}) {
      if (part > 0) extent.include(part);
    }
  }
  // Runs on their way to an overflow would squeeze all others flat; they lie at the top.
  if (statistic.kind == Kind::error) extent.high = std::min(extent.high, std::max(1e3, 1e3 * extent.low));
  if (statistic.kind == Kind::r2) return linear_axis(extent, 0.08);
  if (statistic.kind != Kind::score) return magnitude_axis(extent);
  Axis axis = linear_axis(extent, 0.08);
  for (const Tick& tick : ticks_of(axis, 6)) {
    if (tick.value < 1.001) axis.ticks.push_back({tick.value, figure_text(100 * tick.value, 4) + "%"});
  }
  return axis;
}

std::string statistic_text(const Statistic& statistic, double value) {
  if (statistic.kind == Kind::count) return whole_text(value);
  if (statistic.kind == Kind::error || statistic.kind == Kind::r2) return figure_text(value);
  return value == 0 ? "0%" : percent_text(value);
}

Axis fitted_value_axis(const Canvas& canvas, const Variation& variation, double width) {
  const double widest = widest_label(canvas, value_axis(variation, 40).ticks);
  return value_axis(variation, static_cast<std::size_t>(width / (widest + 10)));
}

// Long names read better as rows, with the statistic across.
bool wants_rows(const Canvas& canvas, const Variation& variation, const Rect& panel) {
  const bool numeric = std::ranges::all_of(
      variation.values, [](const std::string& value) { return to_number(value).has_value(); });
  return !numeric &&
         fitted_value_axis(canvas, variation, panel.width - 70).ticks.size() < variation.values.size();
}

// The first value is at the top.
Axis row_axis(const Canvas& canvas, const Variation& variation, const Rect& panel) {
  Axis axis = value_axis(variation, static_cast<std::size_t>((panel.height - 80) / 18));
  for (Tick& tick : axis.ticks) tick.label = canvas.fitted(tick.label, kNoteFont, panel.width / 3);
  std::swap(axis.low, axis.high);
  return axis;
}

void draw_effect_panel(const Canvas& canvas, const SweepChartContext& context, const Statistic& statistic,
                       const Rect& panel) {
  const std::size_t varied = varying_settings(context.plan).front();
  const Variation& variation = context.plan.variations[varied];
  const Color color = canvas.theme.series(1);
  const bool crowded = variation.values.size() > 40;
  const bool spreads = context.plan.seeds.size() > 1;
  const Stroke whisker{canvas.theme.tint(color, 0.4), crowded ? 2.0 : 5.0};
  const Axis scale = statistic_axis(statistic, context.summary, true);
  const bool rows = wants_rows(canvas, variation, panel);
  const GroupSummary& best = best_group(context.summary);
  const Mark best_mark{canvas.theme.ink, 7.5};
  Legend legend{{std::string(best_caption(best)), {}, best_mark}};
  if (spreads) legend.push_back({statistic.kind == Kind::share ? "95% interval" : "quartiles", whisker});
  const Chart chart =
      draw_chart(canvas, panel,
                 {statistic.title, rows ? scale : fitted_value_axis(canvas, variation, panel.width - 70),
                  rows ? row_axis(canvas, variation, panel) : scale, legend});

  std::vector<Point> best_median;
  std::vector<Point> medians;
  std::vector<Polyline> whiskers;
  std::vector<Text> off_scale;  // a mark at the edge says its true value
  for (const GroupSummary& group : context.summary.groups) {
    const std::optional<Quartiles> value = statistic.of(group);
    if (!value) continue;
    const double place = static_cast<double>(context.plan.places_of(group.combination)[varied]) + 0.5;
    const auto at = [&](double part) {
      const double shown = std::clamp(part, scale.low, scale.high);
      return rows ? chart.at(shown, place) : chart.at(place, shown);
    };
    (&group == &best ? best_median : medians).push_back(at(value->median));
    if (spreads) whiskers.push_back({at(value->q1), at(value->q3)});
    const bool above = value->median > scale.high;
    if (crowded || (!above && value->median >= scale.low)) continue;
    const double inward = above ? 1 : -1;
    const Point beside = rows ? Point{-12 * inward, -12} : Point{0, 20 * inward};
    off_scale.push_back({statistic_text(statistic, value->median), at(value->median) + beside, kNoteFont,
                         canvas.theme.ink,
                         !rows   ? Align::center
                         : above ? Align::right
                                 : Align::left});
  }
  canvas.lines(std::move(whiskers), whisker);
  canvas.marks(std::move(medians), {color, crowded ? 2.5 : 5.5});
  canvas.marks(std::move(best_median), best_mark);
  for (Text& figure : off_scale) canvas.label(std::move(figure));
}

bool is_dark(Color color) { return 0.3 * color.red + 0.59 * color.green + 0.11 * color.blue < 140; }

void draw_heat_panel(const Canvas& canvas, const SweepChartContext& context, const Statistic& statistic,
                     const Rect& panel) {
  const Theme& theme = canvas.theme;
  std::vector<std::size_t> varied = varying_settings(context.plan);
  // The setting with more values goes down the side, where labels need less room.
  std::ranges::stable_sort(varied, {},
                           [&](std::size_t k) { return context.plan.variations[k].values.size(); });
  const Variation& across = context.plan.variations[varied[0]];
  const Variation& down = context.plan.variations[varied[1]];
  ColorBar bar{statistic_axis(statistic, context.summary, false), {}};
  // The strongest colour is the best result in every panel.
  const bool less_is_better = statistic.kind == Kind::count || statistic.kind == Kind::error;
  const auto color_at = [&](double share) { return theme.ramp(less_is_better ? 1 - share : share); };
  constexpr int kBands = 48;
  for (int band = 0; band < kBands; ++band) bar.colors.push_back(color_at((band + 0.5) / kBands));
  const GroupSummary& best = best_group(context.summary);
  const Stroke outline{theme.series(0), 3};
  const Chart chart = draw_chart(canvas, panel,
                                 {.title = statistic.title,
                                  .x = fitted_value_axis(canvas, across, panel.width - 140),
                                  .y = row_axis(canvas, down, panel),
                                  .legend = {{std::string(best_caption(best)), outline}},
                                  .color_bar = bar,
                                  .grid = false});

  const Point size{chart.plot.width / chart.x.high, chart.plot.height / chart.y.low};
  const Font font{std::clamp(std::min(size.x / 5, size.y * 0.6), 10.0, 20.0), Weight::medium};
  Cells cells{chart.plot, across.values.size(),
              std::vector(context.plan.combinations.size(), theme.background)};
  std::vector<Text> figures;
  for (const GroupSummary& group : context.summary.groups) {
    const std::vector<std::size_t> places = context.plan.places_of(group.combination);
    const std::optional<Quartiles> value = statistic.of(group);
    Color& color = cells.colors[places[varied[1]] * cells.columns + places[varied[0]]];
    if (value) color = color_at(bar.axis.share(value->median));
    if (size.y < 14 || size.x < 38) continue;
    figures.push_back(
        {canvas.fitted(value ? statistic_text(statistic, value->median) : "none", font, size.x),
         chart.at(static_cast<double>(places[varied[0]]) + 0.5, static_cast<double>(places[varied[1]]) + 0.5),
         font, is_dark(color) == is_dark(theme.ink) ? theme.background : theme.ink, Align::center});
  }
  canvas.add(std::move(cells));
  const std::vector<std::size_t> places = context.plan.places_of(best.combination);
  const Point corner =
      chart.at(static_cast<double>(places[varied[0]]), static_cast<double>(places[varied[1]]));
  canvas.add(Box{{corner.x, corner.y, size.x, size.y}, outline});
  for (Text& figure : figures) canvas.add(std::move(figure));
}

template <class DrawPanel>
void draw_statistics(const Canvas& canvas, const SweepChartContext& context, DrawPanel draw_panel) {
  const std::vector<Statistic> statistics = statistics_for(context);
  const std::vector<Rect> panels = sweep_panels(context.area, statistics.size());
  for (std::size_t k = 0; k < panels.size(); ++k) draw_panel(canvas, context, statistics[k], panels[k]);
}

}  // namespace

void draw_effect(const Canvas& canvas, const SweepChartContext& context) {
  draw_statistics(canvas, context, draw_effect_panel);
}
void draw_heat_map(const Canvas& canvas, const SweepChartContext& context) {
  draw_statistics(canvas, context, draw_heat_panel);
}

}  // namespace mlpviz
