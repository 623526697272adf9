#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/scene/chart.h"
#include "core/scene/typography.h"
#include "core/views/common/curves.h"
#include "core/views/common/input_plane.h"
#include "core/views/common/midpoints.h"
#include "core/views/common/naming.h"
#include "core/views/common/patterns.h"
#include "core/views/view.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostHiddenCurves = 32;
constexpr std::size_t kMostNamedCurves = 4;
constexpr std::size_t kMostOutputCurves = 12;

// The patterns of one input, the curves of a single hidden layer, and the output that is made of them.
class FunctionPanel {
 public:
  FunctionPanel(const ViewContext& context, const Canvas& canvas)
      : dataset_(context.dataset()),
        coding_(dataset_.coding),
        grid_(context),
        hidden_(context.network().layers.size() == 2 ? context.network().layers.front().neurons() : 0),
        outputs_(std::min(context.network().outputs(), kMostOutputCurves)),
        weighted_(outputs_ == 1 && context.network().layers.back().activation == Activation::linear),
        mark_scale_(std::clamp(context.area.width / 560, 0.75, 1.0)) {
    draw_charts(context, canvas);
    draw_points(canvas, context.network(), dataset_.test);
    draw_points(canvas, context.network(), dataset_.validation);
    if (!points_on_top()) draw_points(canvas, context.network(), dataset_.train);
    context.handles.charts.push_back(chart_);
    canvas.lines(grid_.curve(chart_, grid_.true_function()), truth_stroke(canvas.theme));
    if (!named()) return;
    midpoint_name_ = coding_.inputs[0].scaling != Scaling{} ? "at "
                     : context.shows_biases()               ? "−b/w = "
                                                            : "θ/w = ";
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    const Network& network = moment.network;
    const std::vector<Signals> signals = signals_of(network, grid_.inputs());
    std::vector<Midpoint> midpoints;
    for (std::size_t neuron = 0; neuron < std::min(hidden_, kMostHiddenCurves); ++neuron) {
      const Stroke stroke = hidden_stroke(canvas.theme, network, neuron);
      const Scaling weighting = weighting_of(network, neuron);
      canvas.lines(grid_.curve(hidden_chart_, scaled_column(signals.front().outputs, neuron, weighting)),
                   stroke);
      const Point midpoint = midpoint_of(network.layers.front(), neuron, coding_.inputs[0].scaling);
      midpoints.push_back({{midpoint.x, weighting.to_user(midpoint.y)}, stroke.color});
    }
    if (bias_shown()) {
      const double bias = output_scaling(coding_, 0).to_user(network.layers.back().biases.front());
      canvas.lines(chart_.visible({chart_.at(chart_.x.low, bias), chart_.at(chart_.x.high, bias)}),
                   bias_stroke(canvas.theme));
    }
    for (std::size_t output = 0; output < outputs_; ++output)
      canvas.lines(
          grid_.curve(chart_, scaled_column(signals.back().outputs, output, output_scaling(coding_, output))),
          output_stroke(canvas.theme, network, output));
    point_to_stray_output(canvas, signals.back().outputs);
    if (coding_.features.empty()) draw_midpoints(canvas, hidden_chart_, midpoints, midpoint_name_);
    if (points_on_top()) draw_points(canvas, network, dataset_.train);
    if (moment.presented.size() == 1 && chart_.holds(place(dataset_.train, moment.presented.front(), 0)))
      frame_presented(canvas, place(dataset_.train, moment.presented.front(), 0));
  }

 private:
  bool named() const { return hidden_ <= kMostNamedCurves; }
  bool points_on_top() const { return dataset_.train.size() <= 50; }
  bool bias_shown() const { return weighted_ && hidden_ > 0; }

  // Under a linear output, each curve is drawn times its output weight, so that the curves add up.
  Scaling weighting_of(const Network& network, std::size_t neuron) const {
    if (!weighted_) return {};
    return {0, output_scaling(coding_, 0).spread * network.layers.back().weights.at(0, neuron)};
  }

  // A few hidden neurons share the chart, if they are about as large as the targets. Others get a chart of
  // their own, if there is room.
  void draw_charts(const ViewContext& context, const Canvas& canvas) {
    const Theme& theme = canvas.theme;
    const Axis& x = grid_.axis();
    Extent values = value_extent(context);
    const Extent activity = hidden_extent(context);
    const double span = values.high - values.low;
    const bool comparable = weighted_ || (output_scaling(coding_, 0) == Scaling{} && span < 5);
    const bool shares =
        named() && comparable && activity.low > values.low - span && activity.high < values.high + span;
    if (!shares && context.area.height < 380) hidden_ = 0;
    const std::string target = coding_.targets.size() == 1 ? symbol_text(coding_.targets.front().name) : "";
    Legend legend = output_legend(context.network(), theme);
    if (hidden_ == 0 || shares) {
      if (hidden_ > 0) values = {std::min(values.low, activity.low), std::max(values.high, activity.high)};
      Axis y = with_label_room(values, context.area.height);
      y.title = target;
      std::ranges::copy(hidden_legend(context.network(), theme), std::inserter(legend, legend.begin()));
      hidden_chart_ = chart_ =
          draw_chart(canvas, context.area, {"Function", x, context.axis("y", y), legend});
      return;
    }
    Rect upper = context.area;
    upper.height *= 0.54;
    const Rect lower{upper.x, upper.bottom() + 6, upper.width, context.area.height - upper.height - 6};
    chart_ = draw_chart(canvas, upper,
                        {.title = "Function",
                         .x = {.low = x.low, .high = x.high, .dates = x.dates},
                         .y = context.axis("y", linear_axis(values, 0.04, target)),
                         .legend = legend,
                         .indent = 60});
    hidden_chart_ = draw_chart(canvas, lower,
                               {.title = weighted_ ? "Weighted hidden neurons" : "Hidden neurons",
                                .x = x,
                                .y = context.axis("activity", with_label_room(activity, lower.height)),
                                .legend = hidden_legend(context.network(), theme),
                                .indent = chart_.plot.x - upper.x});
  }

  // The targets, and the outputs over the run as far as they keep near them.
  Extent value_extent(const ViewContext& context) const {
    Extent targets;
    for (std::size_t output = 0; output < outputs_; ++output) {
      const Extent extent = target_extent(dataset_, output);
      targets.include(extent.low);
      targets.include(extent.high);
    }
    const double spare = (targets.high - targets.low) / 8;
    Extent values = targets;
    for (const Network* network : networks_along(context.run.history(), 8)) {
      const Matrix outputs = outputs_of(*network, grid_.inputs());
      for (std::size_t row = 0; row < outputs.rows; ++row)
        values.include(std::clamp(output_scaling(coding_, 0).to_user(outputs.at(row, 0)), targets.low - spare,
                                  targets.high + spare));
    }
    return values;
  }

  Extent hidden_extent(const ViewContext& context) const {
    if (hidden_ == 0) return {};
    const Interval range = range_of(context.network().layers.front().activation);
    if (!weighted_ && std::isfinite(range.length())) return {range.low, range.high};
    Extent extent;
    for (const Network* network : networks_along(context.run.history(), 8)) {
      const Matrix outputs = outputs_of({{network->layers.front()}}, grid_.inputs());
      for (std::size_t neuron = 0; neuron < std::min(hidden_, kMostHiddenCurves); ++neuron)
        for (const double value : scaled_column(outputs, neuron, weighting_of(*network, neuron)))
          extent.include(value);
    }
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
    return named() ? theme.line(color, neuron + 1, 2.2)
                   : Stroke{hidden_ <= 12 ? color : theme.tint(color, 0.8), hidden_ <= 12 ? 2 : 1.5};
  }

  static Stroke bias_stroke(const Theme& theme) { return {theme.muted, 1.2, {2, 3}}; }

  static Stroke output_stroke(const Theme& theme, const Network& network, std::size_t output) {
    return theme.line(neuron_color(theme, network, network.layers.size() - 1, output), output, 3.2);
  }

  Mark point_mark(const Theme& theme, const Network& network, std::size_t output,
                  const Patterns& part) const {
    const bool training = &part == &dataset_.train;
    const bool tested = &part == &dataset_.test;
    const Color of_part = training ? theme.ink : tested ? theme.tint(theme.muted, 0.55) : theme.series(2);
    const Color color =
        outputs_ > 1 ? neuron_color(theme, network, network.layers.size() - 1, output) : of_part;
    const double radius = (points_on_top() && !tested ? 4.2 : 2.8) * mark_scale_;
    return {color, training ? radius : radius + 0.4, training, marker_of(output)};
  }

  Legend hidden_legend(const Network& network, const Theme& theme) const {
    Legend entries;
    for (std::size_t neuron = 0; named() && neuron < hidden_; ++neuron)
      entries.push_back(
          {(weighted_ ? subscripted("v", neuron + 1) + "·" : "") + neuron_name(coding_, network, 0, neuron),
           hidden_stroke(theme, network, neuron)});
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
    if (bias_shown()) entries.push_back({"its bias", bias_stroke(theme)});
    if (!grid_.true_function().empty()) entries.push_back({"true function", truth_stroke(theme)});
    const Names names{dataset_.test.size() + dataset_.validation.size() > 0 ? "training" : "patterns",
                      "validation", "test"};
    for (std::size_t k = 0; const Patterns* part : dataset_.parts()) {
      if (part->size() > 0)
        entries.push_back({.label = names[k], .mark = point_mark(theme, network, 0, *part)});
      ++k;
    }
    return entries;
  }

  // An untrained or diverging output may miss the chart altogether.
  void point_to_stray_output(const Canvas& canvas, const Matrix& outputs) const {
    const Scaling scaling = output_scaling(coding_, 0);
    if (outputs_ > 1 || !grid_.curve(chart_, scaled_column(outputs, 0, scaling)).empty()) return;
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

  void draw_points(const Canvas& canvas, const Network& network, const Patterns& patterns) const {
    for (std::size_t output = 0; output < outputs_; ++output) {
      std::vector<Point> places;
      for (const std::size_t pattern : sample_of(patterns.size(), 600))
        if (outputs_ != coding_.classes.size() || class_of(coding_, patterns.targets.row(pattern)) == output)
          places.push_back(place(patterns, pattern, output));
      std::erase_if(places, [&](Point point) { return !chart_.holds(point); });
      canvas.marks(std::move(places), point_mark(canvas.theme, network, output, patterns));
    }
  }

  const Dataset& dataset_;
  const Coding& coding_;
  CurveGrid grid_;
  std::size_t hidden_;  // neurons that get a curve, or would if they were fewer
  std::size_t outputs_;
  bool weighted_;
  double mark_scale_;
  std::string midpoint_name_;
  Chart chart_;
  Chart hidden_chart_;
};

}  // namespace

extern const View kFunctionView{
    "function",
    [](const Subject& subject) { return needs_inputs(subject, 1); },
    [](const Subject&) { return SizeHint{.weight = 2.6, .narrowest = 1.1, .widest = 2.2}; },
    prepared<FunctionPanel>,
    "x y --notation",
    true};

}  // namespace mlpviz
