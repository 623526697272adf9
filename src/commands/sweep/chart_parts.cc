#include "commands/sweep/chart_parts.h"

#include <algorithm>
#include <cmath>

#include "core/base/numbers.h"
#include "core/scene/panel_layout.h"
#include "core/scene/typography.h"

namespace mlpviz {
namespace {

std::optional<Quartiles> metric_of(const GroupSummary& group, std::string_view name) {
  return group.metrics[metric_named(name)];
}

}  // namespace

std::vector<std::size_t> varying_settings(const SweepPlan& plan) {
  std::vector<std::size_t> places;
  for (std::size_t k = 0; k < plan.variations.size(); ++k) {
    if (plan.variations[k].values.size() > 1) places.push_back(k);
  }
  return places;
}

std::string setting_caption(const std::string& name) {
  std::string caption = name == "eta" ? "η" : name;
  std::ranges::replace(caption, '_', ' ');
  return caption;
}

std::string value_caption(const std::string& value) {
  const auto number = to_number(value);
  return number && !to_count(value) ? figure_text(*number, value.size() > 6 ? 3 : 6) : value;
}

Axis percent_axis(double margin) {
  Axis axis{-margin, 1 + margin};
  for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0})
    axis.ticks.push_back({share, fmt::format("{}%", 100 * share)});
  return axis;
}

Axis with_fine_ticks(Axis axis) {
  if (axis.high > 300 * axis.low) return axis;
  for (int power = static_cast<int>(std::floor(std::log10(axis.low))); std::pow(10, power) <= axis.high;
       ++power) {
    for (const double factor : {1, 2, 5}) {
      const double value = factor * std::pow(10, power);
      if (value < axis.low || value > axis.high) continue;
      const bool whole = value >= 1 && value < 1e9;
      axis.ticks.push_back({value, whole ? grouped_text(static_cast<std::uint64_t>(std::llround(value)))
                                         : figure_text(value)});
    }
  }
  return axis;
}

Axis magnitude_axis(const Extent& above_zero) {
  if (above_zero.empty()) return {0, 1};
  return above_zero.high < 8 * above_zero.low ? Axis{0, 1.08 * above_zero.high}
                                              : with_fine_ticks(log_axis(above_zero, 0.05));
}

Axis value_axis(const Variation& variation, std::size_t most_labels) {
  const std::size_t count = variation.values.size();
  Axis axis{0, static_cast<double>(count),
            variation.name == "eta" ? "learning rate η" : setting_caption(variation.name)};
  const std::size_t stride = 1 + (count - 1) / std::max<std::size_t>(most_labels, 1);
  for (std::size_t k = 0; k < count; k += stride)
    axis.ticks.push_back({static_cast<double>(k) + 0.5, value_caption(variation.values[k])});
  return axis;
}

std::vector<Statistic> statistics_for(const SweepChartContext& context) {
  using Kind = Statistic::Kind;
  using Group = const GroupSummary&;
  const Statistic converged{"Converged", "95% interval", Kind::share, [](Group group) {
                              return std::optional(Quartiles{group.converged_interval.low, group.converged,
                                                             group.converged_interval.high});
                            }};
  const Statistic epochs{"Median epochs of the converged runs", "quartiles", Kind::count,
                         [](Group group) { return group.epochs; }};
  const Statistic error{"Median error", "quartiles", Kind::error,
                        [](Group group) { return metric_of(group, "error"); }};
  const Statistic test_accuracy{"Median test accuracy", "quartiles", Kind::score,
                                [](Group group) { return metric_of(group, "test_accuracy"); }};
  const Statistic test_error{"Median test error", "quartiles", Kind::error,
                             [](Group group) { return metric_of(group, "test_error"); }};
  const Statistic test_r2{"Median test R²", "quartiles", Kind::r2,
                          [](Group group) { return metric_of(group, "test_r2"); }};
  const Statistic& first = context.plan.has_stop_rule() ? converged : error;
  if (const auto metric = deciding_metric(context.summary))
    return {first, metric == "test_accuracy" ? test_accuracy : metric == "test_r2" ? test_r2 : test_error};
  if (!context.plan.has_stop_rule()) return {error};
  const bool any_converged =
      std::ranges::any_of(context.summary.groups, [](Group group) { return group.epochs.has_value(); });
  return {converged, any_converged ? epochs : error};
}

std::vector<Rect> sweep_panels(const Rect& area, std::size_t count) {
  const double fitting = std::sqrt(static_cast<double>(count) * area.width / area.height);
  const std::size_t most_columns =
      std::clamp<std::size_t>(static_cast<std::size_t>(std::ceil(fitting - 0.45)), 1, count);
  const std::size_t rows = (count + most_columns - 1) / most_columns;
  return grid_cells(area, count, (count + rows - 1) / rows, {kPanelGap, kRowGap});
}

}  // namespace mlpviz
