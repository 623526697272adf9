

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/views/common/input_plane.h"
#include "core/views/common/naming.h"
#include "core/views/common/patterns.h"
#include "core/views/common/projection.h"
#include "core/views/common/separation.h"
#include "core/views/view.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMeshSamples = 33;  // along each line of the input grid

// From 0. An autoencoder's code is in its narrowest layer.
std::size_t shown_layer(const Subject& subject) {
  const std::vector<Layer>& layers = subject.network.layers;
  if (subject.layer) return *subject.layer - 1;
  if (!subject.dataset.coding.autoencodes) return layers.size() - 2;
  return static_cast<std::size_t>(
      std::ranges::min_element(layers.begin(), layers.end() - 1, {}, &Layer::neurons) - layers.begin());
}

Matrix outputs_of_layer(const Network& network, std::size_t layer, const Matrix& inputs) {
  return outputs_of(
      {{network.layers.begin(), network.layers.begin() + static_cast<std::ptrdiff_t>(layer + 1)}}, inputs);
}

// Lines across the patterns' part of the input plane, one after another, as the network's inputs.
Matrix input_mesh(const Dataset& dataset) {
  const Axis x = linear_axis(input_extent(dataset, 0), 0);
  const Axis y = linear_axis(input_extent(dataset, 1), 0);
  const int cells = dataset.truth_table ? 4 : 6;
  InputPoints points(2);
  for (int line = 0; line <= cells; ++line) {
    const double across = static_cast<double>(line) / cells;
    for (const bool level : {true, false}) {
      for (std::size_t sample = 0; sample < kMeshSamples; ++sample) {
        const double along = static_cast<double>(sample) / (kMeshSamples - 1);
        points[0].push_back(x.value_at(level ? along : across));
        points[1].push_back(y.value_at(level ? across : along));
      }
    }
  }
  return network_inputs_at(dataset, points);
}

// With one decision to make, the first axis is the one along which the trained network makes it.
Projection hidden_plane(const Network& network, std::size_t layer, const Coding& coding,
                        const Matrix& inputs) {
  const Matrix& weights = network.layers[layer + 1].weights;
  if (weights.columns == 2) return {{0, 0}, {{{1, 0}, {0, 1}}}};
  Direction decisive;
  if (layer + 2 == network.layers.size() && (weights.rows == 1 || coding.classes.size() == 2)) {
    decisive.assign(weights.row(weights.rows - 1).begin(), weights.row(weights.rows - 1).end());
    for (std::size_t index = 0; weights.rows == 2 && index < weights.columns; ++index)
      decisive[index] -= weights.at(0, index);
  }
  return principal_plane(outputs_of_layer(network, layer, inputs), decisive);
}

// A projection hides part of each sum. This is the plane that comes closest to the sums at the given points.
PlanarSum fitted_sum(const std::vector<Point>& points, const Matrix& sums, std::size_t neuron) {
  const auto count = static_cast<double>(points.size());
  Point center;
  double mean = 0;
  for (std::size_t row = 0; row < points.size(); ++row) {
    center = center + (1 / count) * points[row];
    mean += sums.at(row, neuron) / count;
  }
  Point with_x;  // each coordinate's covariance with x, and so on
  Point with_y;
  Point with_sum;
  for (std::size_t row = 0; row < points.size(); ++row) {
    const Point away = points[row] - center;
    with_x = with_x + away.x * away;
    with_y = with_y + away.y * away;
    with_sum = with_sum + (sums.at(row, neuron) - mean) * away;
  }
  const double ridge = 1e-9 * (with_x.x + with_y.y);  // for points in one line
  with_x.x += ridge;
  with_y.y += ridge;
  const Point slope =
      (1 / dot(turned(with_x), with_y)) * Point{dot(turned(with_sum), with_y), dot(turned(with_x), with_sum)};
  return {slope.x, slope.y, mean - dot(slope, center)};
}

// The patterns as a hidden layer maps them; in the last one, also how the output layer separates them.
class HiddenPanel {
 public:
  HiddenPanel(const ViewContext& context, const Canvas& canvas)
      : layer_(shown_layer(context.subject())),
        projected_(context.network().layers[layer_].neurons() > 2),
        shown_(sample_of(context.dataset().train.size(), context.dataset().coding.image ? 1000 : 400)) {
    const Dataset& dataset = context.dataset();
    const Network& network = context.network();
    const bool last = layer_ + 2 == network.layers.size();
    if (last && !dataset.coding.autoencodes) separation_.emplace(dataset, network, layer_ + 1, canvas.theme);
    const Patterns patterns = dataset.train.subset(shown_);
    inputs_ = patterns.inputs;
    if (dataset.labels.of_patterns.size() == dataset.train.size())
      groups_ = label_groups(dataset.labels, shown_, canvas.theme);
    else if (dataset.coding.image && dataset.coding.autoencodes)
      groups_ = label_groups({{""}, std::vector<std::size_t>(dataset.train.size())}, shown_, canvas.theme);
    else
      groups_ = mark_groups(dataset, patterns, canvas.theme);
    plane_ = hidden_plane(network, layer_, dataset.coding, inputs_);

    const bool is_code =
        dataset.coding.autoencodes && layer_ == shown_layer({context.run.learning, dataset, network});
    const std::string title = is_code ? "Code"
                              : last  ? "Hidden space"
                                      : "Hidden layer " + std::to_string(layer_ + 1);
    ChartSpec spec{.title = projected_ ? title + ", projected" : title,
                   .x = {},
                   .y = {},
                   .legend = legend_of(groups_),
                   .square = true};
    if (!needs_inputs(context.subject(), 2)) {
      mesh_ = input_mesh(dataset);
      spec.legend.push_back({"input grid", mesh_stroke(canvas.theme)});
      spec.grid = inputs_.rows <= kFewPatterns;
    }
    fix_axes(context, canvas.theme, spec);
    chart_ = draw_chart(canvas, context.area, spec);
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    if (mesh_.rows > 0) draw_mesh(canvas, moment.network);
    const Matrix outputs = outputs_of_layer(moment.network, layer_, inputs_);
    const std::vector<Point> points = projected(outputs);
    if (separation_) {
      const Layer& output = moment.network.layers.back();
      const Matrix true_sums = signals_of({{output}}, outputs).front().sums;
      std::vector<PlanarSum> sums;
      sums.reserve(separation_->neurons());
      for (std::size_t neuron = 0; neuron < separation_->neurons(); ++neuron)
        sums.push_back(projected_ ? fitted_sum(points, true_sums, neuron)
                                  : PlanarSum{output.weights.at(neuron, 0), output.weights.at(neuron, 1),
                                              output.biases[neuron]});
      separation_->draw(canvas, chart_, sums);
    }
    const std::vector<Point> places = placed(points);
    draw_patterns(canvas, groups_, places, chart_.plot);
    if (moment.presented.size() == 1 && shown_.back() + 1 == shown_.size() &&
        chart_.holds(places[moment.presented.front()]))
      frame_presented(canvas, places[moment.presented.front()]);
  }

 private:
  static Stroke mesh_stroke(const Theme& theme) { return {theme.tint(theme.muted, 0.5), 1}; }

  void fix_axes(const ViewContext& context, const Theme& theme, ChartSpec& spec) const {
    const Network& network = context.network();
    const std::size_t layer = layer_;
    const Interval range = range_of(network.layers[layer].activation);
    Extent x{range.low, range.high};
    Extent y = x;
    if (projected_ || !std::isfinite(range.length())) {
      x = y = {};
      const std::size_t affordable = 500'000'000 / (network.parameter_count() * inputs_.rows);
      for (const Network* along :
           networks_along(context.run.history(), std::clamp<std::size_t>(affordable, 4, 60))) {
        for (const Point point : projected(outputs_of_layer(*along, layer, inputs_))) {
          x.include(point.x);
          y.include(point.y);
        }
      }
    }
    const double margin = inputs_.rows <= kFewPatterns ? 0.1 : 0.05;
    spec.x = context.axis("hidden-x", linear_axis(x, margin, "direction 1"));
    spec.y = context.axis("hidden-y", linear_axis(y, margin, "direction 2"));
    if (projected_) return;
    spec.x.title = neuron_name(context.dataset().coding, network, layer, 0);
    spec.y.title = neuron_name(context.dataset().coding, network, layer, 1);
    spec.x.color = neuron_color(theme, network, layer, 0);
    spec.y.color = neuron_color(theme, network, layer, 1);
  }

  std::vector<Point> projected(const Matrix& outputs) const {
    std::vector<Point> points(outputs.rows);
    for (std::size_t row = 0; row < outputs.rows; ++row) points[row] = plane_.of(outputs.row(row));
    return points;
  }

  std::vector<Point> placed(std::vector<Point> points) const {
    for (Point& point : points) point = chart_.at(point.x, point.y);
    return points;
  }

  void draw_mesh(const Canvas& canvas, const Network& network) const {
    const std::vector<Point> places = placed(projected(outputs_of_layer(network, layer_, mesh_)));
    std::vector<Polyline> lines;
    for (auto start = places.begin(); start != places.end(); start += kMeshSamples)
      for (Polyline& piece : chart_.visible({start, start + kMeshSamples})) lines.push_back(std::move(piece));
    canvas.lines(std::move(lines), mesh_stroke(canvas.theme));
  }

  std::size_t layer_;
  bool projected_;
  std::vector<std::size_t> shown_;
  std::optional<Separation> separation_;
  Matrix inputs_;
  Matrix mesh_;
  std::vector<MarkGroup> groups_;
  Projection plane_;
  Chart chart_;
};

Obstacle hidden_obstacle(const Subject& subject) {
  if (subject.network.layers.size() < 2) return "needs a hidden layer";
  const std::size_t layer = shown_layer(subject);
  if (layer >= subject.network.layers.size() - 1)
    return fmt::format("cannot show layer {}, as the hidden layers are numbered from 1 to {}", layer + 1,
                       subject.network.layers.size() - 1);
  if (subject.network.layers[layer].neurons() < 2)
    return "needs two or more neurons in " + name_of_layer(subject.network, layer);
  return std::nullopt;
}

}  // namespace

extern const View kHiddenView{
    "hidden",
    hidden_obstacle,
    [](const Subject& subject) { return SizeHint{.weight = subject.dataset.coding.autoencodes ? 2.4 : 1}; },
    prepared<HiddenPanel>,
    "hidden-x hidden-y --layer",
    true};

}  // namespace mlpviz
