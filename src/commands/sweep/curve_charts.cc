#include <algorithm>
#include <cmath>

#include "commands/sweep/charts.h"
#include "core/base/numbers.h"
#include "core/scene/typography.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostFacets = 6;
constexpr std::size_t kMostLabelledCurves = 10;
constexpr std::size_t kMostCurves = 200;

struct GroupLine {
  const GroupSummary* group;
  Stroke stroke;
  std::string label;
};

struct Facet {
  std::string title;
  std::vector<GroupLine> lines = {};
};

// The groups as lines in panels. Of several varied settings, the one with the fewest values gets a panel for
// each. A few lines have a legend; many are shaded by the value of one setting.
class LineStyles {
 public:
  LineStyles(const SweepChartContext& context, const Theme& theme)
      : plan_(context.plan), varied_(varying_settings(plan_)) {
    const auto count_of = [&](std::size_t k) { return plan_.variations[k].values.size(); };
    const auto fewest = std::ranges::min_element(varied_.rbegin(), varied_.rend(), {}, count_of);
    std::optional<std::size_t> panelled;
    if (varied_.size() > 1 && count_of(*fewest) <= kMostFacets) {
      panelled = *fewest;
      std::erase(varied_, *panelled);
      for (const std::string& value : plan_.variations[*panelled].values)
        facets.push_back({caption_of(*panelled, value) + ": "});
    } else {
      facets.push_back({});
    }
    const std::size_t lines = plan_.combinations.size() / facets.size();
    named = lines <= kMostLabelledCurves;
    stride_ = 1 + (lines - 1) / kMostCurves;
    if (named) legend_.resize(lines);
    if (!named) color_bar_ = shading_bar(theme);
    for (const GroupSummary& group : context.summary.groups) {
      const std::vector<std::size_t> places = plan_.places_of(group.combination);
      std::size_t line = 0;
      for (const std::size_t k : varied_) line = line * count_of(k) + places[k];
      if (line % stride_ == 0)
        facets[panelled ? places[*panelled] : 0].lines.push_back(line_of(group, places, line, theme));
    }
    std::erase_if(legend_, [](const LegendEntry& entry) { return entry.label.empty(); });
  }

  ChartSpec spec(const Facet& facet, const std::string& title, const Axis& x, const Axis& y) const {
    const std::string part = stride_ > 1 ? fmt::format(" (one combination in {})", stride_) : "";
    std::string caption = facet.title + title + part;
    if (facet.title.empty()) caption[0] = static_cast<char>(std::toupper(caption[0]));
    return {caption, x, y, legend_, color_bar_};
  }

  std::vector<Facet> facets;
  bool named = true;

 private:
  std::string caption_of(std::size_t variation, const std::string& value) const {
    const std::string& name = plan_.variations[variation].name;
    const bool speaks_for_itself =
        name == "problem" || name == "optimizer" || name == "activation" || name == "init" || name == "loss";
    return speaks_for_itself ? value : setting_caption(name) + " " + value_caption(value);
  }

  // The palest part of the ramp would not show as a line.
  static Color shade(const Theme& theme, double share) {
    return mixed(theme.ramp(0.3 + 0.7 * share), theme.ink, 0.35 * share * share);
  }

  ColorBar shading_bar(const Theme& theme) const {
    ColorBar bar{value_axis(plan_.variations[varied_.front()], 8), {}};
    const int bands = static_cast<int>(std::min(bar.axis.high, 64.0));
    for (int band = 0; band < bands; ++band) bar.colors.push_back(shade(theme, (band + 0.5) / bands));
    return bar;
  }

  GroupLine line_of(const GroupSummary& group, const std::vector<std::size_t>& places, std::size_t line,
                    const Theme& theme) {
    if (color_bar_)
      return {&group,
              {shade(theme, color_bar_->axis.share(static_cast<double>(places[varied_.front()]) + 0.5)), 1.6},
              ""};
    Stroke stroke = theme.line(theme.series(line < 2 ? 1 - line : line), line, 2.4);
    std::string label;
    for (const std::size_t k : varied_)
      label += (label.empty() ? "" : ", ") + caption_of(k, plan_.variations[k].values[places[k]]);
    legend_[line] = {label, stroke};
    return {&group, stroke, label};
  }

  const SweepPlan& plan_;
  std::vector<std::size_t> varied_;  // less the one that has panels
  std::size_t stride_ = 1;
  Legend legend_;
  std::optional<ColorBar> color_bar_;
};

// Logarithmic from `first`, unless the epochs are few.
Axis sweep_epoch_axis(const SweepPlan& plan, double first) {
  const double last = std::max(1.0, static_cast<double>(plan.highest_limit()));
  if (last <= 10 * first || last <= 50) return {.low = 0, .high = last, .title = "epoch", .whole = true};
  return with_fine_ticks({.low = first, .high = last, .title = "epoch", .log = true});
}

// The last kept epoch before any median has moved by a twentieth: nothing is to be seen to its left.
double first_eventful_epoch(const SweepSummary& summary) {
  double first = HUGE_VAL;
  for (const GroupSummary& group : summary.groups) {
    const auto moved = std::ranges::find_if(group.curve, [&](const CurvePoint& point) {
      return point.epoch > 0 && std::abs(point.error.median / group.curve[1].error.median - 1) > 0.05;
    });
    if (moved != group.curve.end()) first = std::min(first, static_cast<double>((moved - 1)->epoch));
  }
  return std::isfinite(first) ? std::pow(10, std::floor(std::log10(std::max(first / 2, 1.0)))) : 1;
}

Axis sweep_error_axis(const SweepSummary& summary, const Axis& epochs) {
  Extent errors;
  double highest_start = 0;
  for (const GroupSummary& group : summary.groups) {
    if (!group.curve.empty()) highest_start = std::max(highest_start, group.curve.front().error.q3);
  }
  // Runs on their way to an overflow leave through the top.
  for (const GroupSummary& group : summary.groups) {
    for (const CurvePoint& point : group.curve) {
      if (static_cast<double>(point.epoch) < epochs.low) continue;
      for (const double error : {point.error.q1, point.error.q3}) {
        if (error > 0) errors.include(highest_start > 0 ? std::min(error, 100 * highest_start) : error);
      }
    }
  }
  return magnitude_axis(errors);
}

Polyline curve_places(const Chart& chart, const GroupSummary& group, double Quartiles::* part) {
  Polyline places;
  for (const CurvePoint& point : group.curve) {
    const auto epoch = static_cast<double>(point.epoch);
    if (epoch >= chart.x.low) places.push_back(chart.at(epoch, point.error.*part));
  }
  return places;
}

void draw_band(const Canvas& canvas, const Chart& chart, const GroupLine& line) {
  Polyline outline = curve_places(chart, *line.group, &Quartiles::q1);
  const Polyline top = curve_places(chart, *line.group, &Quartiles::q3);
  outline.insert(outline.end(), top.rbegin(), top.rend());
  for (Point& place : outline) place.y = std::clamp(place.y, chart.plot.y - 5000, chart.plot.bottom());
  Color fill = line.stroke.color;
  fill.alpha = 42;
  canvas.add(Path{.lines = {outline}, .fill = fill, .closed = true, .clip = chart.plot});
}

// A diverged run keeps its last finite error, which must not pass for a plateau.
void mark_divergence(const Canvas& canvas, const Chart& chart, const Facet& facet, bool named) {
  Point place{chart.plot.right() - 10, chart.plot.y + 14};
  const auto remark = [&](const std::string& text, Color color) {
    canvas.label({text, place, kNoteFont, color, Align::right});
    place.y += 19;
  };
  double diverged = 0;
  for (const GroupLine& line : facet.lines) {
    diverged += line.group->diverged / static_cast<double>(facet.lines.size());
    if (named && line.group->diverged > 0)
      remark(line.label + (line.label.empty() ? "" : ": ") + percent_text(line.group->diverged) + " diverged",
             line.stroke.color);
  }
  if (!named && diverged > 0) remark(percent_text(diverged) + " of the runs diverged", canvas.theme.ink);
}

}  // namespace

void draw_error_curves(const Canvas& canvas, const SweepChartContext& context) {
  const LineStyles styles(context, canvas.theme);
  const Axis epochs = sweep_epoch_axis(context.plan, first_eventful_epoch(context.summary));
  const Axis errors = sweep_error_axis(context.summary, epochs);
  const bool bands = styles.named && context.plan.seeds.size() > 1;
  const std::string error = deciding_metric(context.summary) ? "training error" : "error";
  const std::string title =
      context.plan.seeds.size() == 1 ? error : "median " + error + (bands ? " and quartiles" : "");
  const std::vector<Rect> panels = sweep_panels(context.area, styles.facets.size());
  for (std::size_t k = 0; k < panels.size(); ++k) {
    const Facet& facet = styles.facets[k];
    const Chart chart = draw_chart(canvas, panels[k], styles.spec(facet, title, epochs, errors));
    for (const GroupLine& line : facet.lines) {
      if (bands) draw_band(canvas, chart, line);
    }
    for (const GroupLine& line : facet.lines) {
      const Polyline median = curve_places(chart, *line.group, &Quartiles::median);
      if (median.size() == 1) canvas.marks(median, {line.stroke.color});
      canvas.lines(chart.visible(median), line.stroke);
    }
    mark_divergence(canvas, chart, facet, styles.named);
  }
}

void draw_convergence(const Canvas& canvas, const SweepChartContext& context) {
  const LineStyles styles(context, canvas.theme);
  Epoch soonest = context.plan.highest_limit();
  for (const GroupSummary& group : context.summary.groups) {
    if (!group.converged_by_epoch.empty())
      soonest = std::min(soonest, group.converged_by_epoch.front().epoch);
  }
  const Axis epochs = sweep_epoch_axis(context.plan, std::max(1.0, 0.7 * static_cast<double>(soonest)));
  const std::vector<Rect> panels = sweep_panels(context.area, styles.facets.size());
  for (std::size_t k = 0; k < panels.size(); ++k) {
    const Facet& facet = styles.facets[k];
    const Chart chart =
        draw_chart(canvas, panels[k], styles.spec(facet, "runs converged", epochs, percent_axis(0.03)));
    for (const GroupLine& line : facet.lines) {
      Polyline steps{chart.at(epochs.low, 0)};
      for (const ConvergedShare& point : line.group->converged_by_epoch) {
        const Point top = chart.at(static_cast<double>(point.epoch), point.share);
        steps.insert(steps.end(), {{top.x, steps.back().y}, top});
      }
      const Epoch limit = context.plan.combinations[line.group->combination].epoch_limit;
      steps.push_back(chart.at(static_cast<double>(limit), line.group->converged));
      canvas.lines({thinned(steps, 0.8)}, line.stroke);
    }
  }
}

}  // namespace mlpviz
