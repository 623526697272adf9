#include <algorithm>
#include <cmath>

#include "core/scene/chart.h"
#include "core/views/common/pattern_sample.h"
#include "core/views/common/patterns.h"
#include "core/views/common/timeline.h"
#include "core/views/view.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostGradientEpochs = 240;

// The output layer stands out; the hidden layers deepen in colour towards the inputs.
Stroke layer_stroke(const Theme& theme, std::size_t layer, std::size_t layers) {
  const double width = layers <= 8 ? 2 : 1.3;
  if (layer + 1 == layers) return {theme.output, width + 0.4};
  const double depth = static_cast<double>(layer) / static_cast<double>(std::max<std::size_t>(layers - 2, 1));
  return theme.line(theme.ramp(1 - 0.55 * depth), layers <= 5 ? layer + 1 : 0, width);
}

double sum_of_squares(std::span<const float> values) {
  double sum = 0;
  for (const double value : values) sum += value * value;
  return sum;
}

// The root mean square of the gradient that an update uses, in each layer: as curves over the run, and as
// bars for the moment.
class GradientsPanel {
 public:
  GradientsPanel(const ViewContext& context, const Canvas& canvas)
      : run_(context.run),
        sample_(context.dataset(), context.dataset().train, passes_for(5e7, context.network(), 200, 2000)),
        curves_(context.network().layers.size()) {
    const Axis epochs = context.axis("epoch", epoch_axis(context.runs));
    Extent extent;
    for (const Snapshot* kept : snapshots_until(epochs.high)) {
      const std::vector<double> sizes = sizes_in(kept->network);
      for (std::size_t layer = 0; layer < sizes.size(); ++layer) {
        curves_[layer].push_back({run_.epochs_at(*kept), sizes[layer]});
        if (sizes[layer] > 0) extent.include(sizes[layer]);
      }
    }
    if (!extent.empty()) extent.include(extent.high / 30);
    if (run_.in_progress()) extent = in_decades(extent);
    draw_charts(canvas, context.area, epochs,
                context.axis("gradient", log_axis(extent, 0.08, "rms in an update")));
    for (std::size_t layer = 0; layer < curves_.size(); ++layer) {
      for (Point& point : curves_[layer]) point = place(point.x, point.y);
      const Stroke stroke = layer_stroke(canvas.theme, layer, curves_.size());
      canvas.lines(clipped(curves_[layer], inset(chart_.plot, -0.5)),
                   {canvas.theme.tint(stroke.color, 0.25), 1.2, stroke.dashes});
    }
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    const std::vector<double> sizes = sizes_in(moment.network);
    const double bar_width = std::min(0.7 * profile_.plot.width / static_cast<double>(sizes.size()), 44.0);
    for (std::size_t layer = 0; layer < sizes.size(); ++layer) {
      const Stroke stroke = layer_stroke(canvas.theme, layer, sizes.size());
      const Point now = place(run_.epochs_at(moment), sizes[layer]);
      canvas.lines(clipped(curve_until(curves_[layer], now), inset(chart_.plot, -0.5)), stroke);
      if (chart_.holds(now)) canvas.marks({now}, {stroke.color, sizes.size() <= 8 ? 4.5 : 2.8});
      const double x = profile_.at(static_cast<double>(layer + 1), 1).x;
      canvas.add(Box{.rect = {x - bar_width / 2, now.y, bar_width, profile_.plot.bottom() - now.y},
                     .fill = stroke.color});
    }
  }

 private:
  std::vector<const Snapshot*> snapshots_until(double epoch) const {
    const std::vector<Snapshot>& path = run_.path();
    const auto count = static_cast<std::size_t>(
        std::ranges::count_if(path, [&](const Snapshot& kept) { return run_.epochs_at(kept) <= epoch; }));
    const std::size_t taken = std::min(count, kMostGradientEpochs);
    std::vector<const Snapshot*> snapshots;
    snapshots.reserve(taken);
    for (std::size_t index = 0; index < taken; ++index)
      snapshots.push_back(&path[index * (count - 1) / std::max<std::size_t>(taken - 1, 1)]);
    return snapshots;
  }

  // A batch's gradient is the mean gradient plus noise, so its mean square follows from the two. The mean
  // gradient alone would leap about, as the patterns happen to cancel more or less.
  std::vector<double> sizes_in(const Network& network) const {
    const Learning& learning = run_.learning;
    const Patterns& patterns = sample_.patterns();
    const auto count = static_cast<double>(patterns.size());
    const double batch = std::min(static_cast<double>(learning.batch), count);
    const double noise = batch == 1 ? 1 : (count - batch) / (batch * (count - 1));
    const Network mean =
        noise < 1 ? gradient_of(network, patterns, learning.loss, learning.flat_spot) : Network{};
    const auto signals =
        noise > 0 ? signals_of(network, patterns, learning.loss, learning.flat_spot) : std::vector<Signals>{};
    std::vector<double> sizes;
    for (std::size_t layer = 0; layer < network.layers.size(); ++layer) {
      double squares = noise < 1 ? (1 - noise) * sum_of_squares(mean.layers[layer].weights.values) : 0;
      for (std::size_t pattern = 0; noise > 0 && pattern < patterns.size(); ++pattern)
        squares += noise / count * sum_of_squares(signals[layer].deltas.row(pattern)) *
                   sum_of_squares((layer == 0 ? patterns.inputs : signals[layer - 1].outputs).row(pattern));
      sizes.push_back(std::sqrt(squares / static_cast<double>(network.layers[layer].weights.values.size())));
    }
    return sizes;
  }

  Point place(double epoch, double size) const {
    const double shown = std::isfinite(size) ? std::clamp(size, chart_.y.low, chart_.y.high) : chart_.y.high;
    return chart_.at(epoch, shown);
  }

  void draw_charts(const Canvas& canvas, const Rect& area, const Axis& epochs, const Axis& sizes) {
    const auto layers = static_cast<double>(curves_.size());
    const double side = std::min(40 + 42 * layers, 0.3 * area.width);
    const Rect left{area.x, area.y, area.width - side - 14, area.height};
    Legend remark;
    if (sample_.is_sample() && left.width >= 220)
      remark.push_back({left.width >= 360 ? sample_.text() : sample_.count_text()});
    chart_ = draw_chart(canvas, left, {"Gradients", epochs, sizes, remark});

    Axis numbers{.low = 0.4, .high = layers + 0.6, .title = "layer"};
    const auto stride = static_cast<std::size_t>(std::ceil(26 * layers / side));
    for (std::size_t layer = 1; layer + stride <= curves_.size(); layer += stride)
      numbers.ticks.push_back({static_cast<double>(layer), std::to_string(layer)});
    numbers.ticks.push_back({layers, "out"});
    const Axis unlabelled{.low = sizes.low, .high = sizes.high, .log = true, .ticks = {{sizes.low, ""}}};
    profile_ = draw_chart(canvas, {area.right() - side, area.y, side, area.height},
                          {.title = "Now", .x = numbers, .y = unlabelled, .grid = false});
  }

  RecordedRun run_;
  PatternSample sample_;
  std::vector<Polyline> curves_;  // one a layer
  Chart chart_;
  Chart profile_;
};

Obstacle gradients_obstacle(const Subject& subject) {
  if (subject.network.layers.back().activation != Activation::step &&
      subject.network.layers.front().activation != Activation::step)
    return std::nullopt;
  return "has nothing to show, since a step passes no gradient; try 'transfer'";
}

}  // namespace

extern const View kGradientsView{
    "gradients", gradients_obstacle,
    [](const Subject&) { return SizeHint{.weight = 1.8, .narrowest = 1.7, .widest = 4}; },
    prepared<GradientsPanel>, "epoch gradient"};

}  // namespace mlpviz
