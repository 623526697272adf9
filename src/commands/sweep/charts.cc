#include "commands/sweep/charts.h"

#include "commands/sweep/chart_parts.h"
#include "core/base/numbers.h"
#include "core/scene/page.h"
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
  const std::string runs = grouped_text(summary.runs) + (summary.runs == 1 ? " run" : " runs");
  if (summary.is_partial()) return {runs, "partial: of " + grouped_text(summary.planned_runs)};
  const bool both = plan.combinations.size() > 1 && plan.seeds.size() > 1;
  return {runs, both ? grouped_text(plan.seeds.size()) + " seeds each" : ""};
}

template <void (*kDrawBody)(const Canvas&, const SweepChartContext&)>
Picture on_a_page(const SweepPlan& plan, const SweepSummary& summary, const TextMeasure& measure) {
  const Theme& theme = theme_named(plan.pictures.theme);
  const Page page = page_for(plan.pictures.width, plan.pictures.height);
  Picture picture = page.blank(theme);
  const Canvas canvas{picture.still, theme, measure};
  const Heading extent = extent_heading(plan, summary);
  draw_heading(canvas, page, {plan.pictures.title, sweep_subtitle(plan)}, Align::left,
               widths_of(extent, page, measure));
  draw_heading(canvas, page, extent, Align::right);
  kDrawBody(canvas, {plan, summary, page.body()});
  return picture;
}

}  // namespace

std::vector<SweepChart> sweep_charts(const SweepPlan& plan) {
  const std::size_t varied = varying_settings(plan).size();
  std::vector<SweepChart> charts;
  if (varied == 1) charts.push_back({"effect", on_a_page<draw_effect>});
  if (varied == 2) charts.push_back({"heatmap", on_a_page<draw_heat_map>});
  if (plan.has_stop_rule()) charts.push_back({"converged", on_a_page<draw_convergence>});
  charts.push_back({"errors", on_a_page<draw_error_curves>});
  return charts;
}

}  // namespace mlpviz
