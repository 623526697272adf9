#include <algorithm>
#include <cmath>
#include <limits>

#include "core/model/answer.h"
#include "core/scene/typography.h"
#include "core/views/common/curves.h"
#include "core/views/common/input_plane.h"
#include "core/views/common/levels.h"
#include "core/views/common/patterns.h"
#include "core/views/view.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostPlanePatterns = 600;

// Nodes along each side. Smooth sums need few; a step's edge cannot be interpolated.
std::size_t grid_size(const Network& network, const Rect& plot) {
  const bool steps =
      std::any_of(network.layers.begin(), network.layers.end() - (network.outputs() == 1 ? 1 : 0),
                  [](const Layer& layer) { return layer.activation == Activation::step; });
  const double affordable = std::sqrt(2e8 / static_cast<double>(network.parameter_count()));
  return static_cast<std::size_t>(std::max(std::min(plot.width / (steps ? 1 : 6), affordable), 24.0));
}

Matrix output_sums(Network network, const Matrix& inputs) {
  network.layers.back().activation = Activation::linear;
  return outputs_of(network, inputs);
}

// Steps and saturated neurons give equal outputs for unequal sums. The first of them wins, so it gets the
// lead.
Matrix with_ties_decided(Matrix sums, const Matrix& outputs) {
  constexpr float kLead = 0.01F;
  for (std::size_t row = 0; row < sums.rows; ++row) {
    const std::size_t answer = largest_place(outputs.row(row));
    const std::size_t leader = largest_place(sums.row(row));
    if (answer != leader) sums.at(row, answer) = sums.at(row, leader) + kLead;
  }
  return sums;
}

// How far the sum of one class leads the best of the others.
Field lead_of(Field field, const Matrix& sums, std::size_t leader) {
  field.values.resize(sums.rows);
  for (std::size_t row = 0; row < sums.rows; ++row) {
    float best_other = -std::numeric_limits<float>::infinity();
    for (std::size_t other = 0; other < sums.columns; ++other)
      if (other != leader) best_other = std::max(best_other, sums.at(row, other));
    field.values[row] = sums.at(row, leader) - best_other;
  }
  return field;
}

std::vector<Color> band_colors(Task task, const Theme& theme) {
  std::vector<Color> colors;
  for (int band = 0; band < 10; ++band) {
    const double share = (band + 0.5) / 10;
    if (task == Task::regress)
      colors.push_back(theme.ramp(share));
    else if (theme.greyscale)
      colors.push_back(theme.tint(theme.ink, 0.25 * band / 9));
    else
      colors.push_back(theme.tint(theme.series(band < 5 ? 0 : 1), 0.02 + 0.62 * std::abs(share - 0.5)));
  }
  return colors;
}

Stroke border_stroke(const Theme& theme) { return {theme.ink, 2}; }
Mark wrong_mark(const Theme& theme, double radius) { return {theme.ink, radius, true, Marker::cross}; }

// The network's answer over the input plane, and on it the patterns in the colours of their targets.
class PlanePanel {
 public:
  PlanePanel(const ViewContext& context, const Canvas& canvas)
      : dataset_(context.dataset()),
        coding_(dataset_.coding),
        tested_(dataset_.test.size() >= 100),
        shown_(shown_patterns()),
        competing_(outputs_compete(coding_, context.network())),
        levels_(output_levels(competing_ ? Activation::softmax : context.network().layers.back().activation,
                              dataset_)),
        colors_(band_colors(coding_.task, canvas.theme)),
        groups_(mark_groups(dataset_, shown_, canvas.theme)) {
    // On a background in the classes' colours, a pattern's own colour would read as a class.
    for (MarkGroup& group : groups_) {
      if (coding_.task == Task::classify && group.members.size() == 1)
        group.mark.color = canvas.theme.series(class_of(coding_, shown_.targets.row(group.members.front())));
    }
    chart_ = draw_chart(canvas, context.area, chart_spec(context, canvas.theme));
    context.handles.charts.push_back(chart_);
    const std::size_t size = grid_size(context.network(), chart_.plot);
    grid_ = {chart_.plot, size, size};
    const InputPoints nodes = values_at(chart_, grid_.nodes());
    grid_inputs_ = network_inputs_at(dataset_, nodes);
    places_ = places_of(chart_, coding_, shown_);
    if (dataset_.boundary_sides) {
      const std::vector<double> sides = dataset_.boundary_sides(nodes);
      truth_ = contour_lines({chart_.plot, size, size, {sides.begin(), sides.end()}}, 0);
    }
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    Matrix sums = output_sums(moment.network, grid_inputs_);
    if (competing_ && moment.network.layers.back().activation != Activation::softmax)
      sums = with_ties_decided(std::move(sums), outputs_of(moment.network, grid_inputs_));
    std::vector<Polyline> border;
    if (many_classes()) {
      border = draw_class_regions(canvas, sums);
    } else {
      const Field field = competing_ ? lead_of(grid_, sums, coding_.classes.empty() ? 0 : 1)
                                     : Field{grid_.rect, grid_.columns, grid_.rows, sums.column(0)};
      draw_bands(canvas.shapes, field, levels_.tenths, colors_);
      if (coding_.task == Task::classify) border = contour_lines(field, levels_.separating);
    }
    canvas.lines(truth_, truth_stroke(canvas.theme));
    canvas.lines(std::move(border), border_stroke(canvas.theme));
    if (coding_.task == Task::regress)
      draw_values(canvas);
    else
      draw_verdicts(canvas, moment.network);
    mark_presented(canvas, chart_, dataset_, moment);
  }

 private:
  bool many_classes() const { return class_count(coding_) > 2; }
  bool individuals() const { return shown_.size() <= kFewPatterns; }

  // The test patterns if there are enough of them, else all.
  Patterns shown_patterns() const {
    Patterns shown = sample_of(tested_ ? dataset_.test : dataset_.train, kMostPlanePatterns);
    shown.weights.clear();  // only their places and classes are shown
    for (const auto part : {&Patterns::inputs, &Patterns::targets}) {
      if (tested_) break;
      const Matrix& more = dataset_.test.*part;
      (shown.*part).values.insert((shown.*part).values.end(), more.values.begin(), more.values.end());
      (shown.*part).rows += more.rows;
    }
    return shown;
  }

  ChartSpec chart_spec(const ViewContext& context, const Theme& theme) const {
    const PlaneAxes axes = plane_axes(context);
    ChartSpec spec{.title = tested_ ? "Output and test points" : "Output over the plane",
                   .x = axes.x,
                   .y = axes.y,
                   .square = true,
                   .grid = false};
    if (many_classes()) {
      spec.title = tested_ ? "Classes and test points" : "Classes over the plane";
      spec.legend = legend_of(groups_);
    } else {
      const Scaling scaling = output_scaling(coding_, 0);
      Axis outputs{scaling.to_user(levels_.outputs.low), scaling.to_user(levels_.outputs.high)};
      if (coding_.task == Task::regress || coding_.targets.size() > 1) {
        outputs.title = symbol_text(coding_.targets.front().name);
      } else if (!coding_.classes.empty() && coding_.classes != std::vector<std::string>{"0", "1"}) {
        for (std::size_t index = 0; index < 2; ++index)
          spec.legend.push_back(
              {.label = class_name(coding_, index), .mark = class_mark(coding_, index, 100, theme)});
      }
      spec.color_bar = ColorBar{outputs, colors_};
      if (coding_.task == Task::classify && !individuals())
        spec.legend.push_back(
            {competing_ ? "class border" : "output " + figure_text(levels_.middle), border_stroke(theme)});
    }
    if (dataset_.boundary_sides) spec.legend.push_back({"true boundary", truth_stroke(theme)});
    if (coding_.task == Task::classify)
      spec.legend.push_back({.label = "wrong", .mark = wrong_mark(theme, 6)});
    if (context.run.shows_updates()) spec.legend.push_back(presented_entry(theme));
    return spec;
  }

  // Each class's region is deeper where it is three and nine times as likely as the next. Returns the
  // borders.
  std::vector<Polyline> draw_class_regions(const Canvas& canvas, const Matrix& sums) const {
    std::vector<Polyline> borders;
    for (std::size_t index = 0; index < sums.columns; ++index) {
      const Field lead = lead_of(grid_, sums, index);
      for (int depth = 0; depth < 3; ++depth) {
        std::vector<Polyline> region = region_above(lead, depth * std::log(3));
        if (region.empty()) break;
        const Color color = canvas.theme.tint(canvas.theme.series(index), 0.08 * (depth + 1));
        canvas.add(Path{.lines = std::move(region), .fill = color, .closed = true});
      }
      for (Polyline& line : contour_lines(lead, 0)) borders.push_back(std::move(line));
    }
    return borders;
  }

  // A pattern has its target's band's colour, so it melts into a plane that is right.
  void draw_values(const Canvas& canvas) const {
    std::vector<std::vector<Point>> centers(colors_.size());
    for (std::size_t pattern = 0; pattern < shown_.size(); ++pattern) {
      const double share = (shown_.targets.at(pattern, 0) - levels_.outputs.low) / levels_.outputs.length();
      if (chart_.holds(places_[pattern]))
        centers[static_cast<std::size_t>(std::clamp(10 * share, 0.0, 9.0))].push_back(places_[pattern]);
    }
    for (std::size_t band = 0; band < centers.size(); ++band)
      canvas.add(Circles{centers[band], groups_.front().mark.radius + 0.5, Stroke{canvas.theme.ink, 0.8},
                         colors_[band]});
  }

  void draw_verdicts(const Canvas& canvas, const Network& network) const {
    const std::vector<Metrics> each = evaluate_each(network, shown_, coding_, Loss::squared);
    std::vector<std::vector<Point>> by_class(class_count(coding_));
    std::vector<Point> wrong;
    for (std::size_t pattern = 0; pattern < shown_.size(); ++pattern) {
      if (!chart_.holds(places_[pattern])) continue;
      by_class[class_of(coding_, shown_.targets.row(pattern))].push_back(places_[pattern]);
      if (each[pattern].accuracy == 0.0) wrong.push_back(places_[pattern]);
    }
    if (many_classes() || individuals()) {
      draw_patterns(canvas, groups_, places_, chart_.plot);
    } else {
      for (std::size_t index = 0; index < 2; ++index)
        canvas.marks(std::move(by_class[index]), class_mark(coding_, index, shown_.size(), canvas.theme));
    }
    canvas.marks(std::move(wrong),
                 wrong_mark(canvas.theme, groups_.back().mark.radius + (individuals() ? 7 : 2.2)));
  }

  const Dataset& dataset_;
  const Coding& coding_;
  bool tested_;
  Patterns shown_;
  bool competing_;  // the largest output is the answer
  Levels levels_;
  std::vector<Color> colors_;
  std::vector<MarkGroup> groups_;
  Chart chart_;
  Field grid_;
  Matrix grid_inputs_;
  std::vector<Point> places_;
  std::vector<Polyline> truth_;
};

SizeHint plane_size_hint(const Subject& subject) {
  return {
      .weight = subject.dataset.train.size() <= kFewPatterns ? 1 : 2.4, .narrowest = 1.12, .widest = 1.12};
}

}  // namespace

extern const View kPlaneView{"plane",         [](const Subject& subject) { return needs_inputs(subject, 2); },
                             plane_size_hint, prepared<PlanePanel>,
                             "x y",           true};

}  // namespace mlpviz
