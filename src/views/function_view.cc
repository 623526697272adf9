#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "data/coder.h"
#include "engine/evaluate.h"
#include "scene/chart.h"
#include "scene/typography.h"
#include "views/input_plane.h"
#include "views/levels.h"
#include "views/naming.h"
#include "views/patterns.h"
#include "views/view.h"

namespace mlpviz {
namespace {

constexpr std::size_t kCurveSamples = 400;
constexpr std::size_t kMostHiddenCurves = 32;
constexpr std::size_t kMostNamedCurves = 4;
constexpr std::size_t kMostOutputCurves = 12;
constexpr double kMidpointRow = 18;

// The patterns of one input, the first layer's curves and the output that is made of them.
class FunctionPanel {
 public:
  FunctionPanel(const Stage& stage, const Canvas& canvas)
      : dataset_(stage.dataset()),
        coding_(dataset_.coding),
        hidden_(stage.network().layers.size() > 1 ? stage.network().layers.front().neurons() : 0),
        outputs_(std::min(stage.network().outputs(), kMostOutputCurves)) {
    const Axis x = input_axis(dataset_, 0);
    for (std::size_t sample = 0; sample < kCurveSamples; ++sample)
      xs_.push_back(static_cast<float>(x.value_at(static_cast<double>(sample) / (kCurveSamples - 1))));
    inputs_ = network_inputs(coding_, {kCurveSamples, 1, xs_});

    draw_charts(stage, canvas, x);
    if (!points_on_top()) draw_points(canvas, stage.network());
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    const Network& network = moment.network;
    const std::vector<Signals> signals = signals_of(network, inputs_);
    for (std::size_t neuron = 0; neuron < std::min(hidden_, kMostHiddenCurves); ++neuron)
      canvas.lines(curve(hidden_chart_, signals.front().outputs, neuron, {}),
                   hidden_stroke(canvas.theme, network, neuron));
    for (std::size_t output = 0; output < outputs_; ++output)
      canvas.lines(curve(chart_, signals.back().outputs, output, output_scaling(coding_, output)),
                   output_stroke(canvas.theme, network, output));
    point_to_stray_output(canvas, signals.back().outputs);
    if (coding_.features.empty()) draw_midpoints(canvas, network);
    if (points_on_top()) draw_points(canvas, network);
    if (moment.presented.size() == 1)
      frame_presented(canvas, place(dataset_.train, moment.presented.front(), 0));
  }

 private:
  bool named() const { return hidden_ <= kMostNamedCurves; }
  bool points_on_top() const { return dataset_.train.size() + dataset_.test.size() <= 50; }

  // Hidden neurons share the chart only where their outputs are about as large as the targets, in the same
  // units.
  void draw_charts(const Stage& stage, const Canvas& canvas, const Axis& x) {
    Extent values = value_extent(stage);
    const Extent activity = hidden_extent(stage);
    const double span = values.high - values.low;
    ChartSpec spec{"Function", x, linear_axis(values, 0.04), hidden_legend(stage.network(), canvas.theme)};
    const Legend outputs = output_legend(stage.network(), canvas.theme);
    const std::string target = coding_.targets.size() == 1 ? symbol_text(coding_.targets.front().name) : "";
    if (hidden_ == 0 || (output_scaling(coding_, 0) == Scaling{} && span < 5 &&
                         activity.low > values.low - span && activity.high < values.high + span)) {
      values.include(activity.low);
      values.include(activity.high);
      spec.y = with_label_room(values, stage.area.height);
      spec.y.title = target;
      spec.legend.insert(spec.legend.end(), outputs.begin(), outputs.end());
      hidden_chart_ = chart_ = draw_chart(canvas, stage.area, spec);
      return;
    }
    Rect upper = stage.area;
    upper.height *= named() ? 0.56 : 0.64;
    const Rect lower{upper.x, upper.bottom() + 6, upper.width, stage.area.height - upper.height - 6};
    spec.y.title = target;
    chart_ =
        draw_chart(canvas, upper,
                   {.title = "Function", .x = {x.low, x.high}, .y = spec.y, .legend = outputs, .indent = 60});
    hidden_chart_ = draw_chart(canvas, lower,
                               {.title = "Hidden neurons",
                                .x = x,
                                .y = with_label_room(activity, lower.height),
                                .legend = spec.legend,
                                .indent = chart_.plot.x - upper.x});
  }

  // The targets, and the outputs over the run as far as they keep near them.
  Extent value_extent(const Stage& stage) const {
    Extent targets;
    for (std::size_t output = 0; output < outputs_; ++output) {
      const Extent extent = target_extent(dataset_, output);
      targets.include(extent.low);
      targets.include(extent.high);
    }
    const double spare = (targets.high - targets.low) / 8;
    Extent values = targets;
    for (const Network* network : networks_along(stage.story.history, 8)) {
      const Matrix outputs = outputs_of(*network, inputs_);
      for (std::size_t row = 0; row < outputs.rows; ++row)
        values.include(std::clamp(output_scaling(coding_, 0).to_user(outputs.at(row, 0)), targets.low - spare,
                                  targets.high + spare));
    }
    return values;
  }

  Extent hidden_extent(const Stage& stage) const {
    if (hidden_ == 0) return {};
    const Interval range = range_of(stage.network().layers.front().activation);
    if (std::isfinite(range.length())) return {range.low, range.high};
    Extent extent;
    for (const Network* network : networks_along(stage.story.history, 8))
      for (const float value : outputs_of({{network->layers.front()}}, inputs_).values) extent.include(value);
    return extent;
  }

  Axis with_label_room(const Extent& extent, double panel_height) const {
    Axis axis = linear_axis(extent, 0.05);
    const double share = std::min(kMidpointRow * static_cast<double>(hidden_) / (panel_height - 70), 0.6);
    if (named()) axis.low -= share / (1 - share) * (axis.high - axis.low);
    return axis;
  }

  Stroke hidden_stroke(const Theme& theme, const Network& network, std::size_t neuron) const {
    const Color color = neuron_color(theme, network, 0, neuron);
    return named() ? theme.line(color, neuron + 1, 1.8) : Stroke{theme.tint(color, 0.45), 1.2};
  }

  static Stroke output_stroke(const Theme& theme, const Network& network, std::size_t output) {
    return theme.line(neuron_color(theme, network, network.layers.size() - 1, output), output, 3.2);
  }

  Mark point_mark(const Theme& theme, const Network& network, std::size_t output, bool training) const {
    const Color color =
        outputs_ > 1 ? neuron_color(theme, network, network.layers.size() - 1, output) : theme.ink;
    const double radius = dataset_.train.size() <= 50 ? 4.2 : 2.8;
    return {training || outputs_ > 1 ? color : theme.muted, training ? radius : radius + 0.4, training,
            marker_of(output)};
  }

  Legend hidden_legend(const Network& network, const Theme& theme) const {
    Legend entries;
    for (std::size_t neuron = 0; named() && neuron < hidden_; ++neuron)
      entries.push_back({neuron_name(coding_, network, 0, neuron), hidden_stroke(theme, network, neuron)});
    if (!named())
      entries.push_back({hidden_ > kMostHiddenCurves
                             ? fmt::format("{} of {} neurons", kMostHiddenCurves, hidden_)
                             : fmt::format("{} neurons", hidden_),
                         hidden_stroke(theme, network, 0)});
    return entries;
  }

  Legend output_legend(const Network& network, const Theme& theme) const {
    Legend entries;
    for (std::size_t output = 0; output < outputs_; ++output)
      entries.push_back(
          {outputs_ == 1 ? "output" : neuron_name(coding_, network, network.layers.size() - 1, output),
           output_stroke(theme, network, output)});
    const bool tested = dataset_.test.size() > 0;
    entries.push_back(
        {.label = tested ? "training" : "patterns", .mark = point_mark(theme, network, 0, true)});
    if (tested) entries.push_back({.label = "test", .mark = point_mark(theme, network, 0, false)});
    return entries;
  }

  std::vector<Polyline> curve(const Chart& chart, const Matrix& values, std::size_t column,
                              const Scaling& scaling) const {
    Polyline places(xs_.size());
    for (std::size_t sample = 0; sample < xs_.size(); ++sample)
      places[sample] = chart.at(xs_[sample], scaling.to_user(values.at(sample, column)));
    return chart.visible(places);
  }

  // An untrained or diverging output may miss the chart altogether.
  void point_to_stray_output(const Canvas& canvas, const Matrix& outputs) const {
    const Scaling scaling = output_scaling(coding_, 0);
    if (outputs_ > 1 || !curve(chart_, outputs, 0, scaling).empty()) return;
    const double value = scaling.to_user(outputs.at(outputs.rows / 2, 0));
    if (!std::isfinite(value)) return;
    const bool above = value > chart_.y.high;
    const double lift =
        chart_.plot == hidden_chart_.plot && named() ? kMidpointRow * static_cast<double>(hidden_) : 0;
    canvas.label({fmt::format("{} output near {}", above ? "↑" : "↓", figure_text(value, 2)),
                  {chart_.plot.center().x, above ? chart_.plot.y + 15 : chart_.plot.bottom() - 15 - lift},
                  kLabelFont,
                  canvas.theme.output,
                  Align::center});
  }

  Point place(const Patterns& patterns, std::size_t pattern, std::size_t output) const {
    return chart_.at(coding_.inputs[0].scaling.to_user(patterns.inputs.at(pattern, 0)),
                     output_scaling(coding_, output).to_user(patterns.targets.at(pattern, output)));
  }

  void draw_points(const Canvas& canvas, const Network& network) const {
    for (const Patterns* patterns : {&dataset_.test, &dataset_.train}) {
      for (std::size_t output = 0; output < outputs_; ++output) {
        std::vector<Point> places;
        for (const std::size_t pattern : sample_of(patterns->size(), 600))
          if (outputs_ != coding_.classes.size() ||
              class_of(coding_, patterns->targets.row(pattern)) == output)
            places.push_back(place(*patterns, pattern, output));
        canvas.marks(std::move(places),
                     point_mark(canvas.theme, network, output, patterns == &dataset_.train));
      }
    }
  }

  // Each label keeps its own row, so that midpoints can pass one another.
  void draw_midpoints(const Canvas& canvas, const Network& network) const {
    const Layer& layer = network.layers.front();
    const Scaling& scaling = coding_.inputs[0].scaling;
    const Rect& plot = hidden_chart_.plot;
    std::vector<Text> labels;
    for (std::size_t neuron = 0; neuron < std::min(hidden_, kMostHiddenCurves); ++neuron) {
      const double x =
          scaling.to_user(static_cast<double>(layer.threshold(neuron)) / layer.weights.at(neuron, 0));
      if (!std::isfinite(x)) continue;
      const Point middle = hidden_chart_.at(x, hidden_levels(layer.activation).middle);
      const Color color = hidden_stroke(canvas.theme, network, neuron).color;
      const bool in_view = contains(plot, middle);
      if (in_view && named()) canvas.line(middle, {middle.x, plot.bottom()}, {color, 1.1, {3, 4}});
      if (in_view) canvas.marks({middle}, {color, named() ? 6 : 3.5, false});
      if (!named()) continue;
      const std::string words =
          scaling == Scaling{} ? "θ/w = " + fixed_text(x, 3) : "midpoint " + figure_text(x);
      Text label{in_view             ? words
                 : middle.x < plot.x ? "← " + words
                                     : words + " →",
                 {0, plot.bottom() - 13 - kMidpointRow * static_cast<double>(neuron)},
                 kNoteFont,
                 color,
                 Align::center};
      const double reach = canvas.bounds(label).width / 2 + 6;
      label.anchor.x = std::max(std::min(middle.x, plot.right() - reach), plot.x + reach);
      labels.push_back(std::move(label));
    }
    for (Text& label : labels) canvas.label(std::move(label));
  }

  const Dataset& dataset_;
  const Coding& coding_;
  std::size_t hidden_;  // neurons in the first hidden layer
  std::size_t outputs_;
  std::vector<float> xs_;
  Matrix inputs_;
  Chart chart_;
  Chart hidden_chart_;
};

}  // namespace

extern const View kFunctionView{
    "function", [](const Subject& subject) { return needs_inputs(subject, 1); },
    [](const Subject&) { return Wish{.weight = 2.6, .narrowest = 1.1, .widest = 2.2}; },
    prepared<FunctionPanel>};

}  // namespace mlpviz
