#include "commands/sweep/charts.h"

#include <algorithm>
#include <cmath>

#include "core/base/numbers.h"
#include "core/scene/page.h"
#include "core/scene/panel_layout.h"
#include "core/scene/typography.h"
#include "core/views/view.h"

namespace mlpviz {
namespace {

// Empty for a setting that says little.
std::string subtitle_part(const Option& flag, const SweepPlan& plan) {
  if (flag.name == "activation" || flag.name == "optimizer") return flag.value == "sgd" ? "" : flag.value;
  if (flag.name == "batch") return flag.value == "1" ? "online" : "batch " + flag.value;
  if (flag.name == "stop") return plan.has_stop_rule() ? "stop at " + flag.value : "";
  if (flag.name == "epochs")
    return (plan.has_stop_rule() ? "at most " : "") + grouped_text(plan.combinations.front().epoch_limit) +
           " epochs";
  const bool telling = flag.name == "hidden" || flag.name == "eta" || flag.name == "momentum";
  return telling ? setting_caption(flag.name) + " " + value_caption(flag.value) : "";
}

std::string sweep_subtitle(const SweepPlan& plan) {
  std::string text;
  for (const Option& flag : plan.shared) {
    if (const std::string part = subtitle_part(flag, plan); !part.empty())
      text += (text.empty() ? "" : " · ") + part;
  }
  return text;
}

Heading extent_heading(const SweepPlan& plan, const SweepSummary& summary) {
  const std::string runs = counted(summary.runs, "run");
  if (summary.is_partial()) return {runs, "partial: of " + grouped_text(summary.planned_runs)};
  const bool both = plan.combinations.size() > 1 && plan.seeds.size() > 1;
  return {runs, both ? grouped_text(plan.seeds.size()) + " seeds each" : ""};
}

}  // namespace

std::vector<SweepChart> sweep_charts(const SweepPlan& plan) {
  const std::size_t varied = varying_settings(plan).size();
  std::vector<SweepChart> charts;
  if (varied == 1) charts.push_back({"effect", draw_effect});
  if (varied == 2) charts.push_back({"heatmap", draw_heat_map});
  if (plan.has_stop_rule()) charts.push_back({"converged", draw_convergence});
  charts.push_back({"errors", draw_error_curves});
  return charts;
}

Picture draw_sweep_chart(const SweepChart& chart, const SweepPlan& plan, const SweepSummary& summary,
                         const TextMeasure& measure) {
  const Theme theme = theme_for(plan.pictures);
  Page page = page_for(plan.pictures);
  Picture picture = page.blank(theme);
  picture.pixels = {plan.pictures.width, plan.pictures.height};
  const Canvas canvas{picture.still, theme, measure};
  const Heading extent = extent_heading(plan, summary);
  const Heading heading{plan.pictures.title, sweep_subtitle(plan)};
  page.make_room_for(heading, extent, measure);
  draw_heading(canvas, page, heading, Align::left, widths_of(extent, page, measure));
  draw_heading(canvas, page, extent, Align::right);
  chart.draw_body(canvas, {plan, summary, page.body()});
  return picture;
}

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
      axis.ticks.push_back({value, whole ? whole_text(value) : figure_text(value)});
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

std::vector<Rect> sweep_panels(const Rect& area, std::size_t count) {
  const double fitting = std::sqrt(static_cast<double>(count) * area.width / area.height);
  const std::size_t most_columns =
      std::clamp<std::size_t>(static_cast<std::size_t>(std::ceil(fitting - 0.45)), 1, count);
  const std::size_t rows = (count + most_columns - 1) / most_columns;
  return grid_cells(area, count, (count + rows - 1) / rows, {kPanelGap, kRowGap});
}

}  // namespace mlpviz
