#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/scene/typography.h"
#include "core/views/common/curves.h"
#include "core/views/common/midpoints.h"
#include "core/views/common/naming.h"
#include "core/views/common/patterns.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostContributions = 12;
constexpr Point kLeastContributionCell{190, 150};

using Values = std::vector<double>;

// Where along the input a curve bends, on average: at a ReLU's kink, or a sigmoid's middle.
double place_of_bend(const Values& curve) {
  double total = 0;
  double moment = 0;
  for (std::size_t k = 1; k + 1 < curve.size(); ++k) {
    const double bend = std::abs(curve[k - 1] - 2 * curve[k] + curve[k + 1]);
    total += bend;
    moment += bend * static_cast<double>(k);
  }
  const auto [least, most] = std::ranges::minmax(curve);
  return total > 2e-3 * (most - least) ? moment / total : 0;  // a straight line goes first
}

// A chart for each neuron of the last hidden layer: its output times its output weight, and the sum so far.
class ContributionsPanel {
 public:
  ContributionsPanel(const ViewContext& context, const Canvas& canvas)
      : dataset_(context.dataset()),
        grid_(context),
        layer_(context.network().layers.size() - 2),
        linear_(context.network().layers.back().activation == Activation::linear),
        units_(linear_ ? output_scaling(dataset_.coding, 0) : Scaling{}) {
    const Theme& theme = canvas.theme;
    const Network& network = context.network();
    Legend legend{{"neuron × its weight", Stroke{theme.neuron(0), 2.6}},
                  {"sum so far", sum_stroke(theme, false)}};
    legend.push_back({linear_ ? "output" : "sum into the " + name_of(network.layers.back().activation),
                      sum_stroke(theme, true)});
    if (linear_) legend.push_back({.label = "patterns", .mark = pattern_mark(theme)});
    const Rect body = draw_caption(canvas, context.area, "Contributions", legend);

    const auto across = static_cast<std::size_t>(std::max(body.width / kLeastContributionCell.x, 1.0));
    const auto down = static_cast<std::size_t>(std::max(body.height / kLeastContributionCell.y, 1.0));
    choose_groups(network, std::min(across * down, kMostContributions));
    const Axis y = context.axis("y", linear_axis(extent_of(network), 0.06));
    Axis x = grid_.axis();
    x.title.clear();
    const std::vector<Rect> cells =
        grid_cells(body, groups_.size(), best_columns(body, across, down), {22, 4});
    for (const Rect& cell : cells) {
      charts_.push_back(draw_chart(canvas, cell, {"", x, y}));
      if (linear_) draw_points(canvas, charts_.back());
    }
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    const Theme& theme = canvas.theme;
    const Network& network = moment.network;
    const std::vector<Values> terms = terms_of(network);
    Values sum(grid_.inputs().rows, units_.to_user(network.layers.back().biases.front()));
    for (std::size_t cell = 0; cell < charts_.size(); ++cell) {
      const Chart& chart = charts_[cell];
      const std::vector<std::size_t>& group = groups_[cell];
      const Color color = group.size() > 1 ? theme.muted : theme.neuron(layer_ == 0 ? group.front() : cell);
      const Values term = sum_of(terms, group);
      const bool is_off = std::ranges::count(term, 0.0) == std::ssize(term);
      Polyline band = thinned(grid_.places(chart, sum));
      std::ranges::transform(sum, term, sum.begin(), std::plus());
      const Polyline after = thinned(grid_.places(chart, sum));
      band.insert(band.end(), after.rbegin(), after.rend());
      canvas.add(Path{.lines = {confined(band, chart.plot, true)},
                      .fill = Color{color.red, color.green, color.blue, 40},
                      .closed = true});
      canvas.lines(grid_.curve(chart, term), {color, 2.6, theme.greyscale ? Values{7, 4} : Values{}});
      canvas.lines(chart.visible(after), sum_stroke(theme, cell + 1 == charts_.size()));
      if (layer_ == 0 && group.size() == 1 && dataset_.coding.features.empty()) {
        const Point midpoint =
            midpoint_of(network.layers.front(), group.front(), dataset_.coding.inputs[0].scaling);
        draw_midpoints(canvas, chart,
                       {{{midpoint.x, midpoint.y * weight_of(network, group.front())}, color}});
      }
      canvas.add(Text{
          canvas.fitted(formula_of(network, cell) + (is_off && chart.plot.width > 200 ? ", always off" : ""),
                        kLabelFont, chart.plot.width + 14),
          {chart.plot.x, chart.plot.y - 13},
          kLabelFont,
          theme.greyscale ? theme.ink : color});
    }
  }

 private:
  static Stroke sum_stroke(const Theme& theme, bool whole) {
    return whole ? Stroke{theme.output, 3.6} : Stroke{theme.ink, 2.2};
  }
  static Mark pattern_mark(const Theme& theme) { return {theme.tint(theme.muted, 0.6), 2.2}; }

  double weight_of(const Network& network, std::size_t neuron) const {
    return units_.spread * network.layers.back().weights.at(0, neuron);
  }

  std::vector<Values> terms_of(const Network& network) const {
    const Matrix outputs = outputs_of({{network.layers.begin(), network.layers.end() - 1}}, grid_.inputs());
    std::vector<Values> terms;
    terms.reserve(outputs.columns);
    for (std::size_t neuron = 0; neuron < outputs.columns; ++neuron)
      terms.push_back(scaled_column(outputs, neuron, {0, weight_of(network, neuron)}));
    return terms;
  }

  static Values sum_of(const std::vector<Values>& terms, const std::vector<std::size_t>& group) {
    Values sum(terms.front().size());
    for (const std::size_t neuron : group)
      std::ranges::transform(sum, terms[neuron], sum.begin(), std::plus());
    return sum;
  }

  // The neurons that vary most at the end get a chart each, from left to right. The last chart takes all
  // others.
  void choose_groups(const Network& network, std::size_t room) {
    const std::vector<Values> terms = terms_of(network);
    std::vector<std::size_t> neurons(terms.size());
    std::iota(neurons.begin(), neurons.end(), 0);
    std::ranges::stable_sort(neurons, {}, [&](std::size_t neuron) {
      const auto [least, most] = std::ranges::minmax(terms[neuron]);
      return least - most;
    });
    const auto others =
        neurons.size() <= room ? neurons.end() : neurons.begin() + static_cast<std::ptrdiff_t>(room - 1);
    std::ranges::stable_sort(neurons.begin(), others, {},
                             [&](std::size_t neuron) { return place_of_bend(terms[neuron]); });
    for (auto neuron = neurons.begin(); neuron != others; ++neuron) groups_.push_back({*neuron});
    if (others != neurons.end()) groups_.emplace_back(others, neurons.end());
  }

  // Of charts that are somewhat wider than high.
  std::size_t best_columns(const Rect& body, std::size_t across, std::size_t down) const {
    const auto size_with = [&](std::size_t columns) {
      const Rect cell = grid_cells(body, groups_.size(), columns, {}).front();
      return std::min(cell.width, 1.5 * cell.height) * (groups_.size() % columns == 0 ? 1.1 : 1);
    };
    std::size_t best = (groups_.size() + down - 1) / down;
    for (std::size_t columns = best + 1; columns <= across; ++columns)
      if (size_with(columns) > size_with(best)) best = columns;
    return best;
  }

  // At the end of the run, since the starting weights may give far larger curves.
  Extent extent_of(const Network& network) const {
    Extent extent = linear_ ? target_extent(dataset_, 0) : Extent{};
    const std::vector<Values> terms = terms_of(network);
    Values sum(grid_.inputs().rows, units_.to_user(network.layers.back().biases.front()));
    for (const std::vector<std::size_t>& group : groups_) {
      const Values term = sum_of(terms, group);
      for (std::size_t k = 0; k < sum.size(); ++k) {
        extent.include(term[k]);
        extent.include(sum[k] += term[k]);
      }
    }
    return extent;
  }

  // "0.12 + 1.50 h₂" for the first chart, which begins with the bias; then "− 0.80 h₁".
  std::string formula_of(const Network& network, std::size_t cell) const {
    const std::vector<std::size_t>& group = groups_[cell];
    const double weight = weight_of(network, group.front());
    const std::string term =
        group.size() > 1 ? fmt::format("+ {} {}", group.size(), cell == 0 ? "neurons" : "others")
                         : fmt::format("{} {} {}", weight < 0 ? "−" : "+", fixed_text(std::abs(weight), 2),
                                       neuron_name(dataset_.coding, network, layer_, group.front()));
    return cell > 0 ? term : fixed_text(units_.to_user(network.layers.back().biases.front()), 2) + " " + term;
  }

  void draw_points(const Canvas& canvas, const Chart& chart) const {
    std::vector<Point> places;
    for (const std::size_t pattern : sample_of(dataset_.train.size(), 120))
      places.push_back(
          chart.at(dataset_.coding.inputs[0].scaling.to_user(dataset_.train.inputs.at(pattern, 0)),
                   units_.to_user(dataset_.train.targets.at(pattern, 0))));
    std::erase_if(places, [&](Point place) { return !chart.holds(place); });
    canvas.marks(std::move(places), pattern_mark(canvas.theme));
  }

  const Dataset& dataset_;
  CurveGrid grid_;
  std::size_t layer_;
  bool linear_;                                   // the sum is the output itself
  Scaling units_;                                 // of the sum
  std::vector<std::vector<std::size_t>> groups_;  // the neurons of each chart
  std::vector<Chart> charts_;
};

Obstacle contributions_obstacle(const Subject& subject) {
  if (subject.network.layers.size() < 2) return "needs a hidden layer";
  if (subject.network.outputs() > 1)
    return fmt::format("needs one output, and the network has {}", subject.network.outputs());
  return needs_inputs(subject, 1);
}

}  // namespace

extern const View kContributionsView{
    "contributions", contributions_obstacle,
    [](const Subject&) { return SizeHint{.weight = 4, .narrowest = 1, .widest = 3}; },
    prepared<ContributionsPanel>, "x y"};

}  // namespace mlpviz
