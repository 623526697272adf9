// The charts of a sweep, and the captions and axes that they share.
#pragma once

#include <string>
#include <vector>

#include "commands/sweep/statistics.h"
#include "core/scene/chart.h"

namespace mlpviz {

struct SweepChartContext {
  const SweepPlan& plan;
  const SweepSummary& summary;
  Rect area;
};

struct SweepChart {
  std::string name;  // of its file
  void (*draw_body)(const Canvas&, const SweepChartContext&);
};

// The charts that suit a sweep, the most telling first.
std::vector<SweepChart> sweep_charts(const SweepPlan& plan);

// There must be a finished run.
Picture draw_sweep_chart(const SweepChart& chart, const SweepPlan& plan, const SweepSummary& summary,
                         const TextMeasure& measure);

void draw_error_curves(const Canvas& canvas, const SweepChartContext& context);
void draw_convergence(const Canvas& canvas, const SweepChartContext& context);
void draw_effect(const Canvas& canvas, const SweepChartContext& context);    // of one varied setting
void draw_heat_map(const Canvas& canvas, const SweepChartContext& context);  // of two

// The places of the variations that have more than one value.
std::vector<std::size_t> varying_settings(const SweepPlan& plan);

// "η" for eta, "flat spot" for flat_spot; numbers as typeset.
std::string setting_caption(const std::string& name);
std::string value_caption(const std::string& value);

// From 0% to 100%, with `margin` to spare at both ends.
Axis percent_axis(double margin);

// A short logarithmic axis gets ticks at 1, 2 and 5 of each decade.
Axis with_fine_ticks(Axis axis);

// Logarithmic if the values above zero span more than a factor of eight, or else from zero.
Axis magnitude_axis(const Extent& above_zero);

// Place k lies at k + 0.5. Of many values, only some get a label.
Axis value_axis(const Variation& variation, std::size_t most_labels);

// Equal panels side by side, or one above the other in a tall area.
std::vector<Rect> sweep_panels(const Rect& area, std::size_t count);

}  // namespace mlpviz
