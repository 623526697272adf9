#include <algorithm>
#include <cmath>

#include "core/views/common/activity.h"
#include "core/views/common/input_plane.h"
#include "core/views/common/levels.h"
#include "core/views/common/links.h"
#include "core/views/common/naming.h"
#include "core/views/common/pattern_sample.h"
#include "core/views/common/patterns.h"
#include "core/views/view.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMapBands = 8;
constexpr std::size_t kMostMappedLayers = 12;
constexpr std::size_t kMostMapPatterns = 150;

std::vector<Color> map_colors(const Theme& theme) {
  std::vector<Color> colors;
  colors.reserve(kMapBands);
  for (std::size_t band = 0; band < kMapBands; ++band)
    colors.push_back(brightness(theme, static_cast<double>(band) / (kMapBands - 1)));
  return colors;
}

// Each neuron's own output, as a small map of two inputs or a curve over one, in the network's layout.
class NeuronsPanel {
 public:
  NeuronsPanel(const ViewContext& context, const Canvas& canvas)
      : dataset_(context.dataset()),
        planar_(dataset_.coding.inputs.size() == 2),
        x_(context.axis("x", input_axis(dataset_, 0))),
        y_(planar_ ? context.axis("y", input_axis(dataset_, 1)) : Axis{}),
        colors_(map_colors(canvas.theme)),
        shown_(sample_of(dataset_.train, kMostMapPatterns)) {
    Legend legend = planar_ ? brightness_legend(canvas.theme) : Legend{};
    for (const LegendEntry& entry : weight_legend(canvas.theme)) legend.push_back(entry);
    const Rect body = draw_caption(
        canvas, context.area, context.area.width < 260 ? "Neurons" : "What each neuron computes", legend);
    diagram_ = diagram_of(context.network(), dataset_.coding, {body.x, body.y, body.width, body.height - 6},
                          canvas, Windows{.largest_radius = 105, .least_pitch = 38, .square = true});
    draw_node_names(canvas, diagram_);
    context.handles.diagrams.push_back(diagram_);
    largest_ = largest_weight(diagram_, context);
    lay_grid(context.network());
    place_maps(context, canvas);
    for (const Map& map : maps_)
      if (map.tier == 0) draw_map(canvas, map, {inputs_, inputs_, {}}, Activation::linear);
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    draw_links(canvas, diagram_, moment.network, largest_);
    const std::vector<Signals> signals = signals_of(moment.network, inputs_);
    for (const Map& map : maps_)
      if (map.tier > 0)
        draw_map(canvas, map, signals[map.tier - 1], moment.network.layers[map.tier - 1].activation);
  }

 private:
  struct Map {
    std::size_t tier = 0;
    std::size_t neuron = 0;
    Chart chart;
    Axis outputs;  // in the network's units
    Color color;
  };

  void lay_grid(const Network& network) {
    double widest = 0;
    for (const Diagram::Tier& tier : diagram_.tiers) widest = std::max(widest, 2 * tier.radius);
    // Smooth sums need few nodes; behind a step they leap.
    const bool steps = network.layers.front().activation == Activation::step && network.layers.size() > 1;
    node_gap_ = steps ? 1.5 : 5;
    const double affordable = std::sqrt(static_cast<double>(passes_for(1e8, network, 144, 12'000)));
    side_ = planar_ ? static_cast<std::size_t>(std::clamp(widest / node_gap_, 12.0, affordable)) | 1 : 121;
    const Chart square{{0, 0, 1, 1}, x_, y_};
    InputPoints points = values_at(square, Field{square.plot, side_, planar_ ? side_ : 2}.nodes());
    if (!planar_) {
      points.pop_back();
      points.front().resize(side_);  // one row of the grid
    }
    inputs_ = network_inputs_at(dataset_, points);
  }

  // A neuron without bounds of its own is scaled to what it gives over the run.
  void place_maps(const ViewContext& context, const Canvas& canvas) {
    const Network& last = context.network();
    std::vector<std::vector<Signals>> along;
    for (const Network* network : networks_along(context.run.history(), 5))
      along.push_back(signals_of(*network, inputs_));
    for (std::size_t index = 0; index < diagram_.tiers.size(); ++index) {
      const Diagram::Tier& tier = diagram_.tiers[index];
      for (const Diagram::Node& node : tier.nodes) {
        const Interval range = range_of(index == 0 ? Activation::linear : last.layers[index - 1].activation);
        Extent extent;
        for (const std::vector<Signals>& signals : along)
          for (const float value : (index == 0 ? inputs_ : signals[index - 1].outputs).column(node.neuron))
            extent.include(value);
        extent.include(range.low);
        extent.include(range.high);
        if (is_output(index) && dataset_.coding.task == Task::regress) {
          extent = {};
          for (const float target : shown_.targets.column(node.neuron)) extent.include(target);
        }
        if (extent.low == extent.high) extent.high += 1;
        const Rect rect = centered(node.center, 2 * tier.radius, 2 * tier.radius);
        maps_.push_back(
            {index,
             node.neuron,
             {rect, x_, planar_ ? y_ : linear_axis(extent, 0.14)},
             linear_axis(extent, 0),
             index == 0 ? canvas.theme.muted : neuron_color(canvas.theme, last, index - 1, node.neuron)});
      }
    }
  }

  bool is_output(std::size_t tier) const { return tier + 1 == diagram_.tiers.size(); }

  void draw_map(const Canvas& canvas, const Map& map, const Signals& signals, Activation activation) const {
    const bool roomy = map.chart.plot.width >= 70;
    if (planar_) draw_area(canvas, map, signals, activation);
    if (roomy && (is_output(map.tier) || (planar_ && shown_.size() <= 4))) draw_points(canvas, map);
    if (!planar_) {
      Polyline curve;
      for (std::size_t node = 0; node < side_; ++node)
        curve.push_back(
            map.chart.at(map.chart.x.value_at(static_cast<double>(node) / static_cast<double>(side_ - 1)),
                         signals.outputs.at(node, map.neuron)));
      canvas.lines(map.chart.visible(curve), {map.color, roomy ? 2.4 : 1.7});
    }
    canvas.add(
        Box{map.chart.plot, planar_ ? Stroke{map.color, roomy ? 2 : 1.2} : Stroke{canvas.theme.faint, 1.2}});
  }

  void draw_area(const Canvas& canvas, const Map& map, const Signals& signals, Activation activation) const {
    const bool competing =
        activation == Activation::softmax;  // whose outputs do not follow from their own sums
    std::vector<double> levels;
    for (std::size_t band = 1; band < kMapBands; ++band) {
      const double output = map.outputs.value_at(static_cast<double>(band) / kMapBands);
      levels.push_back(competing ? output : sum_giving(activation, output));
    }
    const Matrix& values = competing ? signals.outputs : signals.sums;
    // The grid suits the largest map, so a small one can skip nodes.
    const std::size_t stride = 2 * map.chart.plot.width <= node_gap_ * static_cast<double>(side_) ? 2 : 1;
    Field field{map.chart.plot, (side_ - 1) / stride + 1, (side_ - 1) / stride + 1};
    for (std::size_t row = 0; row < side_; row += stride)
      for (std::size_t column = 0; column < side_; column += stride)
        field.values.push_back(values.at(row * side_ + column, map.neuron));
    draw_bands(canvas.shapes, field, levels, colors_);
  }

  void draw_points(const Canvas& canvas, const Map& map) const {
    const Coding& coding = dataset_.coding;
    if (!planar_) {
      std::vector<Point> places;
      places.reserve(shown_.size());
      for (std::size_t pattern = 0; pattern < shown_.size(); ++pattern)
        places.push_back(map.chart.at(coding.inputs[0].scaling.to_user(shown_.inputs.at(pattern, 0)),
                                      shown_.targets.at(pattern, map.neuron)));
      std::erase_if(places, [&](Point place) { return !map.chart.holds(place); });
      return canvas.marks(std::move(places), {canvas.theme.muted, shown_.size() > 40 ? 1.4 : 2.2});
    }
    // A pattern is as bright as its target, so it stands out where the output is wrong.
    const std::size_t output = is_output(map.tier) ? map.neuron : 0;
    const Axis& targets =
        is_output(map.tier) ? map.outputs : maps_[maps_.size() - diagram_.tiers.back().nodes.size()].outputs;
    const std::vector<Point> places = places_of(map.chart, coding, shown_);
    const double radius = map.chart.plot.width / (shown_.size() <= kFewPatterns ? 26 : 62);
    std::vector<std::vector<Point>> by_band(kMapBands);
    for (std::size_t pattern = 0; pattern < places.size(); ++pattern) {
      const double share = std::clamp(targets.share(shown_.targets.at(pattern, output)), 0.0, 0.999);
      if (map.chart.holds(places[pattern]))
        by_band[static_cast<std::size_t>(share * kMapBands)].push_back(places[pattern]);
    }
    for (std::size_t band = 0; band < kMapBands; ++band) {
      const Color fill = colors_[band];
      if (!by_band[band].empty())
        canvas.add(
            Circles{by_band[band], radius, Stroke{mixed(fill, legible_on(fill), 0.7), 0.28 * radius}, fill});
    }
  }

  const Dataset& dataset_;
  bool planar_;
  Axis x_;
  Axis y_;
  std::vector<Color> colors_;
  Patterns shown_;
  Diagram diagram_;
  double largest_ = 1;    // of the weights shown, over the whole run
  std::size_t side_ = 0;  // nodes along each input; odd, so that every other one reaches both ends
  double node_gap_ = 0;   // the most that a map can bear
  Matrix inputs_;         // at the nodes
  std::vector<Map> maps_;
};

Obstacle neurons_obstacle(const Subject& subject) {
  if (subject.network.layers.size() > kMostMappedLayers)
    return "has room for " + std::to_string(kMostMappedLayers) + " layers; try 'gradients' or 'activations'";
  const std::size_t inputs = subject.dataset.coding.inputs.size();
  if (inputs > 2 || subject.dataset.coding.image) return "needs one or two inputs; try 'activations'";
  return needs_inputs(subject, inputs);
}

SizeHint neurons_size_hint(const Subject& subject) {
  const auto depth = static_cast<double>(subject.network.layers.size());
  return {.weight = 1.6 + 0.35 * depth, .narrowest = 0.7 + 0.15 * depth, .widest = 1.1 + 0.3 * depth};
}

}  // namespace

extern const View kNeuronsView{"neurons", neurons_obstacle, neurons_size_hint, prepared<NeuronsPanel>, "x y",
                               true};

}  // namespace mlpviz
