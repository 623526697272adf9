#include "core/views/common/input_plane.h"

#include <algorithm>
#include <cmath>

#include "core/views/common/patterns.h"

namespace mlpviz {
namespace {

Axis widened(Axis axis, double factor) {
  const double spare = (factor - 1) * (axis.high - axis.low) / 2;
  axis.low -= spare;
  axis.high += spare;
  return axis;
}

// The factor by which both axes must be widened for the line to touch a corner.
double widening_to_reach(const PlaneAxes& axes, const PlanarSum& sum) {
  const double at_center =
      sum.at_origin + sum.per_x * axes.x.value_at(0.5) + sum.per_y * axes.y.value_at(0.5);
  return 2 * std::abs(at_center) /
         (std::abs(sum.per_x) * (axes.x.high - axes.x.low) +
          std::abs(sum.per_y) * (axes.y.high - axes.y.low));
}

PlaneAxes own_plane_axes(const ViewContext& context) {
  const Dataset& dataset = context.dataset();
  PlaneAxes axes{input_axis(dataset, 0), input_axis(dataset, 1)};
  if (!context.run.is_perceptron() || !dataset.coding.features.empty() || dataset.train.size() > kFewPatterns)
    return axes;

  constexpr double kMostWidening = 2.4;  // beyond it, the patterns would crowd each other
  constexpr double kPastTheCorner = 1.2;
  double factor = 1;
  const auto include = [&](const Network& network) {
    const Layer& layer = network.layers.front();
    for (std::size_t neuron = 0; neuron < layer.neurons(); ++neuron) {
      const double needed =
          kPastTheCorner * widening_to_reach(axes, planar_sum(dataset.coding, layer, neuron));
      if (needed <= kMostWidening) factor = std::max(factor, needed);
    }
  };
  for (const Snapshot& kept : context.run.history().path) include(kept.network);
  include(context.network());
  if (const auto& first = context.run.first_updates) {
    for (const Correction& correction : first->corrections) include(correction.network);
  }
  return {widened(axes.x, factor), widened(axes.y, factor)};
}

}  // namespace

PlaneAxes plane_axes(const ViewContext& context) {
  const PlaneAxes own = own_plane_axes(context);
  return {context.axis("x", own.x), context.axis("y", own.y)};
}

PlanarSum planar_sum(const Coding& coding, const Layer& layer, std::size_t neuron) {
  const Scaling& x = coding.inputs[0].scaling;
  const Scaling& y = coding.inputs[1].scaling;
  const double per_x = layer.weights.at(neuron, 0) / x.spread;
  const double per_y = layer.weights.at(neuron, 1) / y.spread;
  return {per_x, per_y, layer.biases[neuron] - per_x * x.offset - per_y * y.offset};
}

Point place_of(const Chart& chart, const Coding& coding, std::span<const float> inputs) {
  return chart.at(coding.inputs[0].scaling.to_user(inputs[0]), coding.inputs[1].scaling.to_user(inputs[1]));
}

std::vector<Point> places_of(const Chart& chart, const Coding& coding, const Patterns& patterns) {
  std::vector<Point> places(patterns.size());
  for (std::size_t pattern = 0; pattern < places.size(); ++pattern)
    places[pattern] = place_of(chart, coding, patterns.inputs.row(pattern));
  return places;
}

InputPoints values_at(const Chart& chart, const std::vector<Point>& places) {
  InputPoints values(2);
  for (const Point place : places) {
    const Point value = chart.value_at(place);
    values[0].push_back(value.x);
    values[1].push_back(value.y);
  }
  return values;
}

void mark_presented(const Canvas& canvas, const Chart& chart, const Dataset& dataset,
                    const Snapshot& moment) {
  if (moment.presented.size() > kFewPatterns) return;
  for (const std::size_t pattern : moment.presented)
    if (const Point place = place_of(chart, dataset.coding, dataset.train.inputs.row(pattern));
        chart.holds(place))
      frame_presented(canvas, place);
}

void frame_presented(const Canvas& canvas, Point place) {
  canvas.add(Box{centered(place, 38, 38), Stroke{canvas.theme.ink, 2}});
}

LegendEntry presented_entry(const Theme& theme) {
  return {.label = "just presented", .mark = Mark{theme.ink, 7, false, Marker::square}};
}

}  // namespace mlpviz
