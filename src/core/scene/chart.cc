#include "core/scene/chart.h"

#include <algorithm>
#include <cmath>

namespace mlpviz {
namespace {

constexpr double kTickGap = 7;
constexpr double kAxisTitleRoom = 20;
constexpr double kTickRoom = 22;
constexpr Font kAxisTitleFont{14, Weight::medium};

std::vector<Tick> vertical_ticks(const Axis& axis, double height) {
  const double most = axis.log ? std::min(height / 24, 8.0) : std::min({height / 26, height / 180 + 4, 7.0});
  return ticks_of(axis, static_cast<std::size_t>(most));
}

std::vector<Tick> horizontal_ticks(const Canvas& canvas, const Axis& axis, double width) {
  const double label = widest_label(canvas, ticks_of(axis, 5)) + 20;
  return ticks_of(axis, static_cast<std::size_t>(std::min({width / label, width / 90 + 2, 8.0})));
}

// A line one unit wide is sharp on the middle of a pixel.
double crisp(double position) { return std::floor(position) + 0.5; }

Rect plot_within(const Canvas& canvas, const Rect& body, const ChartSpec& spec, double& left) {
  const double height = std::max(body.height - kTickRoom - (spec.x.title.empty() ? 0 : kAxisTitleRoom), 10.0);
  left = widest_label(canvas, vertical_ticks(spec.y, height)) + kTickGap +
         (spec.y.title.empty() ? 0 : kAxisTitleRoom + 2);
  left = std::max(left, spec.indent);
  const double right = spec.color_bar ? color_bar_width(canvas, *spec.color_bar) : 0;
  return {std::round(body.x + left), std::round(body.y),
          std::floor(std::max(body.width - left - right, 10.0)), std::floor(height)};
}

void draw_ticks(const Canvas& canvas, const Chart& chart, const std::vector<Tick>& y_ticks, const Rect& area,
                bool grid) {
  const Rect& plot = chart.plot;
  std::vector<Polyline> lines;
  double taken = area.x - 20;
  for (const Tick& tick : horizontal_ticks(canvas, chart.x, plot.width)) {
    const double x = chart.at(tick.value, chart.y.low).x;
    const double half = canvas.measure.width(tick.label, kNoteFont) / 2;
    const double middle = std::min(x, area.right() + 14 - half);
    if (middle - half < taken + 6) continue;
    taken = middle + half;
    canvas.add(Text{tick.label, {middle, plot.bottom() + 15}, kNoteFont, canvas.theme.muted, Align::center});
    if (x > plot.x + 1 && x < plot.right() - 1)
      lines.push_back({{crisp(x), plot.y}, {crisp(x), plot.bottom()}});
  }
  double below = plot.bottom() + 2 * kNoteFont.size;
  for (const Tick& tick : y_ticks) {
    const double y = chart.at(chart.x.low, tick.value).y;
    if (std::abs(below - y) < kNoteFont.size) continue;
    below = y;
    canvas.add(Text{tick.label, {plot.x - kTickGap, y}, kNoteFont, canvas.theme.muted, Align::right});
    if (y > plot.y + 1 && y < plot.bottom() - 1)
      lines.push_back({{plot.x, crisp(y)}, {plot.right(), crisp(y)}});
  }
  if (grid) canvas.lines(std::move(lines), {canvas.theme.grid});
}

void draw_axis_title(const Canvas& canvas, const Axis& axis, Point middle, double room, bool upward) {
  if (axis.title.empty()) return;
  canvas.add(Text{canvas.fitted(axis.title, kAxisTitleFont, room + 2 * kTickRoom), middle, kAxisTitleFont,
                  axis.color.value_or(canvas.theme.muted), Align::center, upward});
}

}  // namespace

Chart draw_chart(const Canvas& canvas, Rect area, const ChartSpec& spec) {
  double left = 0;
  if (spec.square) {
    // The caption narrows with the plot, so it is tried out first. Its legend may keep the area wider.
    Shapes discarded;
    const Canvas trial = canvas.into(discarded);
    const auto plot_in = [&](const Rect& rect) {
      return plot_within(canvas, draw_caption(trial, rect, spec.title, spec.legend), spec, left);
    };
    const Rect roomy = plot_in(area);
    const double spare = std::max(roomy.width - roomy.height, 0.0);
    area = {area.x + spare / 2, area.y, area.width - spare, area.height};
  }
  Chart chart{plot_within(canvas, draw_caption(canvas, area, spec.title, spec.legend), spec, left), spec.x,
              spec.y};
  Rect& plot = chart.plot;
  const std::vector<Tick> y_ticks = vertical_ticks(spec.y, plot.height);
  if (spec.square) plot.width = plot.height = std::min(plot.width, plot.height);

  draw_ticks(canvas, chart, y_ticks, area, spec.grid);
  canvas.add(Box{.rect = inset(plot, -0.5), .stroke = Stroke{canvas.theme.faint}});
  draw_axis_title(canvas, spec.x, {plot.center().x, plot.bottom() + kTickRoom + 12}, plot.width, false);
  // A long title keeps below the caption.
  const double reach =
      std::min(canvas.measure.width(spec.y.title, kAxisTitleFont), plot.height + 2 * kTickRoom) / 2;
  draw_axis_title(canvas, spec.y, {plot.x - left + 6, std::max(plot.center().y, plot.y - 6 + reach)},
                  plot.height, true);
  if (spec.color_bar) draw_color_bar(canvas, plot, *spec.color_bar);
  return chart;
}

}  // namespace mlpviz
