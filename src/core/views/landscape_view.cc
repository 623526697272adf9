#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/scene/chart.h"
#include "core/scene/contours.h"
#include "core/scene/typography.h"
#include "core/views/common/pattern_sample.h"
#include "core/views/common/patterns.h"
#include "core/views/common/projection.h"
#include "core/views/view.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr std::size_t kErrorBands = 14;
constexpr std::size_t kCoarseGrid = 11;
constexpr std::size_t kFineGrid = 65;
constexpr std::size_t kMostDottedEpochs = 30;

// The plane of the path's two main directions. It is laid through the last weights, so that the surface
// under the end of the path is the error there.
Projection plane_of_motion(const History& history) {
  const std::vector<float> last = history.outcome.last.network.parameters();
  const auto networks = networks_along(history, std::clamp<std::size_t>(2'000'000 / last.size(), 6, 400));
  Matrix points = Matrix::zeros(networks.size(), last.size());
  for (std::size_t row = 0; row < points.rows; ++row)
    std::ranges::copy(networks[row]->parameters(), points.row(row).begin());
  Projection plane = principal_plane(points);
  plane.origin.assign(last.begin(), last.end());
  // The path runs from the upper left.
  const Point start = plane.of(points.row(0));
  for (double& value : plane.axes[0]) value *= start.x > 0 ? -1 : 1;
  for (double& value : plane.axes[1]) value *= start.y < 0 ? -1 : 1;
  return plane;
}

// Rows become columns, with a value put between each two by the cubic through their neighbours.
Field stretched_and_turned(const Field& field) {
  Field finer{field.rect, field.rows, 2 * field.columns - 1};
  finer.values.resize(finer.columns * finer.rows);
  for (std::size_t row = 0; row < field.rows; ++row) {
    const std::span values = std::span(field.values).subspan(row * field.columns, field.columns);
    for (std::size_t place = 0; place < finer.rows; ++place) {
      const std::size_t left = place / 2;
      const std::size_t right = (place + 1) / 2;
      float value = (values[left] + values[right]) / 2;
      if (left < right && left > 0 && right + 1 < values.size())
        value += (2 * value - values[left - 1] - values[right + 1]) / 16;
      finer.values[place * finer.columns + row] = value;
    }
  }
  return finer;
}

// The error over a plane in the space of the weights, and the path of training as seen on that plane.
class LandscapePanel {
 public:
  LandscapePanel(const ViewContext& context, const Canvas& canvas)
      : path_(context.run.history().path), plane_(plane_of_motion(context.run.history())) {
    const Theme& theme = canvas.theme;
    for (const Snapshot& kept : path_) places_.push_back(plane_.of(kept.network.parameters()));
    const PatternSample pattern_sample(context.dataset(), context.dataset().train,
                                       passes_for(2e6, context.network(), 128, 600));
    ChartSpec spec = chart_spec(theme, pattern_sample);
    Field surface = errors_over(context, spec, pattern_sample.patterns());
    spec.color_bar = color_bar(surface, theme);
    chart_ = draw_chart(canvas, context.area, spec);
    surface.rect = chart_.plot;
    draw_surface(canvas, std::move(surface), *spec.color_bar);

    for (Point& place : places_) place = chart_.at(place.x, place.y);
    canvas.lines({thinned(places_)}, {theme.tint(theme.ink, 0.7), 1.3, {2, 4}});
    canvas.marks({places_.back()}, {theme.ink, 4, true, Marker::diamond});
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    const Theme& theme = canvas.theme;
    Polyline past;
    while (past.size() < path_.size() && path_[past.size()].score.epoch <= moment.score.epoch)
      past.push_back(places_[past.size()]);
    const Point value = plane_.of(moment.network.parameters());
    past.push_back(chart_.at(value.x, value.y));
    const std::vector<Polyline> visible = chart_.visible(past);
    canvas.lines(visible, {theme.background, 4.6});
    canvas.lines(visible, {theme.ink, 2.2});
    if (places_.size() <= kMostDottedEpochs) canvas.marks({past.begin(), past.end() - 1}, {theme.ink, 3});
    canvas.marks({places_.front()}, start_mark(theme));
    if (!contains(chart_.plot, past.back())) return;
    canvas.marks({past.back()}, {theme.background, 8.5});
    canvas.marks({past.back()}, now_mark(theme));
  }

 private:
  static Mark start_mark(const Theme& theme) { return {theme.ink, 5.5, false}; }
  static Mark now_mark(const Theme& theme) { return {theme.greyscale ? theme.ink : theme.series(0), 6.5}; }

  ChartSpec chart_spec(const Theme& theme, const PatternSample& pattern_sample) const {
    Extent across{0, 0}, up{0, 0};  // the last weights, which the path lacks within an epoch
    for (const Point place : places_) {
      across.include(place.x);
      up.include(place.y);
    }
    // A straight path still has its valley around it.
    const double length = across.high - across.low;
    for (const double side : {-0.1, 0.1}) up.include(side * length);
    const std::string held = length > 0
                                 ? fmt::format("the plane holds {} of the motion",
                                               percent_text(plane_.share > 1 - 1e-9 ? 1 : plane_.share))
                                 : "no motion from epoch to epoch";
    ChartSpec spec{.title = "Error landscape",
                   .x = linear_axis(across, 0.22, "main direction of motion"),
                   .y = linear_axis(up, 0.45, "second direction"),
                   .legend = {{.label = "start", .mark = start_mark(theme)},
                              {.label = "now", .mark = now_mark(theme)},
                              {held}},
                   .grid = false};
    if (pattern_sample.is_sample()) spec.legend.push_back({"error on " + pattern_sample.text()});
    return spec;
  }

  Field errors_over(const ViewContext& context, const ChartSpec& spec, const Patterns& patterns) const {
    const std::size_t nodes = passes_for(4e9 / static_cast<double>(patterns.size()), context.network(),
                                         kCoarseGrid * kCoarseGrid, kFineGrid * kFineGrid);
    const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(nodes)));
    const Chart unit_square{{0, 0, 1, 1}, spec.x, spec.y};
    Field field{unit_square.plot, side, side};
    std::vector<float> weights(plane_.origin.size());
    for (const Point node : field.nodes()) {
      const Point value = unit_square.value_at(node);
      for (std::size_t index = 0; index < weights.size(); ++index)
        weights[index] = static_cast<float>(plane_.origin[index] + value.x * plane_.axes[0][index] +
                                            value.y * plane_.axes[1][index]);
      const Metrics metrics = evaluate(context.network().with_parameters(weights), patterns,
                                       context.dataset().coding, context.run.learning.loss);
      field.values.push_back(static_cast<float>(metrics.error));
    }
    return field;
  }

  static ColorBar color_bar(const Field& errors, const Theme& theme) {
    Extent extent;
    for (const float error : errors.values) extent.include(error);
    const bool wide = extent.low > 0 && extent.high > 8 * extent.low;
    if (wide) extent.low = std::max(extent.low, 1e-7 * extent.high);
    ColorBar bar{wide ? log_axis(extent, 0, "error") : linear_axis(extent, 0, "error"), {}};
    for (std::size_t band = 0; band < kErrorBands; ++band)
      bar.colors.push_back(theme.tint(theme.ramp(static_cast<double>(band) / (kErrorBands - 1)), 0.68));
    return bar;
  }

  static void draw_surface(const Canvas& canvas, Field surface, const ColorBar& bar) {
    for (float& value : surface.values)
      value = std::isfinite(value) ? static_cast<float>(bar.axis.share(value)) : 1;
    while (surface.columns < kFineGrid) surface = stretched_and_turned(stretched_and_turned(surface));
    std::vector<double> levels;
    for (std::size_t band = 1; band < kErrorBands; ++band)
      levels.push_back(static_cast<double>(band) / kErrorBands);
    draw_bands(canvas.shapes, surface, levels, bar.colors);
    for (std::size_t band = 0; band < levels.size(); ++band)
      canvas.lines(contour_lines(surface, levels[band]),
                   {mixed(bar.colors[band], canvas.theme.ink, 0.22), 0.7});
  }

  const std::vector<Snapshot>& path_;
  Projection plane_;
  Polyline places_;  // one for each snapshot of the path
  Chart chart_;
};

Obstacle landscape_obstacle(const Subject& subject) {
  if (subject.learning.epochs > 0) return std::nullopt;
  return "follows the path of training, and with 0 epochs there is none";
}

}  // namespace

extern const View kLandscapeView{
    "landscape", landscape_obstacle,
    [](const Subject&) { return SizeHint{.weight = 2.2, .narrowest = 1.15, .widest = 2}; },
    prepared<LandscapePanel>};

}  // namespace mlpviz
