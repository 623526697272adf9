#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/scene/chart.h"
#include "core/views/common/naming.h"
#include "core/views/common/pattern_sample.h"
#include "core/views/common/patterns.h"
#include "core/views/view.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostMarkedSums = 120;  // more are counted in bins
constexpr std::size_t kSumBins = 41;          // an odd number, so that zero has its own
constexpr std::size_t kMostTransfers = 3;

// Softmax is no function of one sum, and a linear output has little to show beside hidden layers.
std::vector<Activation> shown_activations(const Network& network) {
  std::vector<Activation> shown;
  for (const Layer& layer : network.layers) {
    const bool dull = layer.activation == Activation::linear && !shown.empty();
    if (layer.activation != Activation::softmax && !dull && shown.size() < kMostTransfers &&
        !std::ranges::contains(shown, layer.activation))
      shown.push_back(layer.activation);
  }
  return shown;
}

// The engine gives the step a slope of 1, for the perceptron rule. Its true slope is 0.
std::vector<Transfer> true_transfer(Activation activation, std::span<const float> sums) {
  std::vector<Transfer> values = transfer_of(activation, sums);
  if (activation == Activation::step)
    for (Transfer& value : values) value.slope = 0;
  return values;
}

// One activation function and its slope, with the weighted sums of the neurons that have it.
class TransferCharts {
 public:
  TransferCharts(const ViewContext& context, const Canvas& canvas, const Rect& area, Activation activation,
                 const PatternSample& pattern_sample)
      : activation_(activation) {
    const Theme& theme = canvas.theme;
    std::vector<float> all;
    for (const Network* network : networks_along(context.run.history(), 8)) {
      const std::vector<float> sums =
          sums_in(signals_of(*network, pattern_sample.patterns().inputs), *network);
      marked_ = sums.size() <= kMostMarkedSums;
      all.append_range(sums);
    }
    const double reach = std::max(1.08 * usual_reach(all), activation == Activation::sigmoid ? 6.0 : 3.0);
    const Axis sums = context.axis(
        "sum", {-reach, reach, context.shows_biases() ? "weighted sum + b" : "weighted sum − θ"});

    std::vector<float> xs;
    for (int step = 0; step <= 600; ++step) xs.push_back(static_cast<float>(sums.value_at(step / 600.0)));
    if (sums.low < 0 && sums.high > 0) {  // a jump at zero is upright
      xs.insert(xs.end(), {static_cast<float>(-1e-6 * reach), 0});
      std::ranges::sort(xs);
    }
    const std::vector<Transfer> values = true_transfer(activation, xs);
    Extent outputs{0, 1};
    for (const Transfer& value : values) {
      outputs.include(value.output);
      steepest_ = std::max<double>(steepest_, value.slope);
    }

    const bool wide = area.width > (area.height < 340 ? 1.1 : 1.5) * area.height;
    const std::vector<Rect> halves = grid_cells(area, 2, wide ? 2 : 1, {28, 6});

    Legend legend{{name_of(activation), curve_stroke(theme)}};
    if (activation != Activation::step) legend.push_back({"step", step_stroke(theme)});
    output_ = draw_chart(canvas, halves[0],
                         {"Transfer",
                          {sums.low, sums.high, wide ? sums.title : ""},
                          context.axis("transfer " + name_of(activation), linear_axis(outputs, 0.1)),
                          legend});
    slope_ = draw_chart(canvas, halves[1],
                        {"Slope", sums, linear_axis({0, steepest_ > 0 ? 1.25 * steepest_ : 1}, 0.07),
                         sums_legend(context, theme, pattern_sample, halves[1].width >= 320)});
    for (std::size_t index = 0; index < xs.size(); ++index) {
      output_curve_.push_back(output_.at(xs[index], values[index].output));
      slope_curve_.push_back(slope_.at(xs[index], values[index].slope));
    }
    output_curve_ = thinned(output_curve_);
    slope_curve_ = thinned(slope_curve_);
  }

  void draw(const Canvas& canvas, const std::vector<Signals>& signals, const Network& network) const {
    const Theme& theme = canvas.theme;
    const std::vector<float> sums = sums_in(signals, network);
    if (!marked_) draw_bins(canvas, sums);
    canvas.lines(output_.visible({output_.at(std::min(output_.x.low, 0.0), 0), output_.at(0, 0),
                                  output_.at(0, 1), output_.at(std::max(output_.x.high, 0.0), 1)}),
                 step_stroke(theme));
    canvas.lines({output_curve_, slope_curve_}, curve_stroke(theme));
    for (std::size_t layer = 0; marked_ && layer < signals.size(); ++layer)
      if (network.layers[layer].activation == activation_)
        draw_marks(canvas, signals[layer].sums, network, layer);
    const std::string remark = flatness_text(sums);
    canvas.label({canvas.fitted(remark, kNoteFont, slope_.plot.width - 16),
                  {slope_.plot.x + 8, slope_.plot.y + 12},
                  kNoteFont,
                  theme.ink});
  }

 private:
  std::vector<float> sums_in(const std::vector<Signals>& signals, const Network& network) const {
    std::vector<float> sums;
    for (std::size_t layer = 0; layer < signals.size(); ++layer)
      if (network.layers[layer].activation == activation_) sums.append_range(signals[layer].sums.values);
    return sums;
  }

  static Stroke curve_stroke(const Theme& theme) { return {theme.ink, 2.2}; }
  static Stroke step_stroke(const Theme& theme) { return {theme.muted, 1.3, {5, 4}}; }
  static Color bin_color(const Theme& theme) { return theme.tint(theme.neuron(0), 0.35); }

  static Mark sum_mark(const Theme& theme, const Network& network, std::size_t layer, std::size_t neuron) {
    return {neuron_color(theme, network, layer, neuron), 5.5,
            layer + 1 < network.layers.size() || !theme.greyscale,
            theme.greyscale ? marker_of(neuron) : Marker::circle};
  }

  Legend sums_legend(const ViewContext& context, const Theme& theme, const PatternSample& pattern_sample,
                     bool roomy) const {
    const std::string source = roomy ? "sums for " + pattern_sample.text() : pattern_sample.count_text();
    if (!marked_)
      return {{.label = pattern_sample.is_sample() ? source : "sums",
               .mark = Mark{bin_color(theme), 6, true, Marker::square}}};
    const Network& network = context.network();
    Legend legend;
    for (std::size_t layer = 0; layer < network.layers.size(); ++layer)
      for (std::size_t neuron = 0; neuron < network.layers[layer].neurons(); ++neuron)
        if (network.layers[layer].activation == activation_)
          legend.push_back({.label = neuron_name(context.dataset().coding, network, layer, neuron),
                            .mark = sum_mark(theme, network, layer, neuron)});
    if (legend.size() > 6) return {{"a mark for each neuron and pattern"}};
    return legend;
  }

  // A sum beyond the axis stays at its end.
  void draw_marks(const Canvas& canvas, const Matrix& sums, const Network& network, std::size_t layer) const {
    std::vector<float> shown;
    for (std::size_t neuron = 0; neuron < sums.columns; ++neuron)
      for (std::size_t pattern = 0; pattern < sums.rows; ++pattern)
        shown.push_back(
            static_cast<float>(std::clamp<double>(sums.at(pattern, neuron), output_.x.low, output_.x.high)));
    const std::vector<Transfer> values = true_transfer(activation_, shown);
    for (std::size_t index = 0; index < shown.size(); ++index) {
      const std::size_t neuron = index / sums.rows;
      Mark mark = sum_mark(canvas.theme, network, layer, neuron);
      // Earlier neurons have larger marks, which show around the later ones that cover them.
      if (sums.rows <= 4)
        mark.radius += 2.5 * static_cast<double>(std::min<std::size_t>(sums.columns - 1 - neuron, 2));
      else
        mark.radius = 4;
      const std::vector<Point> places{output_.at(shown[index], values[index].output),
                                      slope_.at(shown[index], values[index].slope)};
      canvas.marks(places, {canvas.theme.background, mark.radius + 1.2, true, mark.marker});
      canvas.marks(places, mark);
    }
  }

  // The bins always cover the same area, unless one of them would leave the chart.
  void draw_bins(const Canvas& canvas, const std::vector<float>& sums) const {
    std::vector<double> shares(kSumBins);
    for (const float sum : sums)
      if (std::isfinite(sum))
        shares[static_cast<std::size_t>(std::clamp(slope_.x.share(sum), 0.0, 0.999) * kSumBins)] +=
            1 / static_cast<double>(sums.size());
    const double full = std::max(*std::ranges::max_element(shares), 0.1);
    const double width = slope_.plot.width / kSumBins;
    const double floor = slope_.at(0, 0).y;
    for (std::size_t bin = 0; bin < kSumBins; ++bin) {
      const double height = 0.8 * (floor - slope_.plot.y) * shares[bin] / full;
      canvas.add(Box{
          .rect = {slope_.plot.x + width * static_cast<double>(bin) + 0.5, floor - height, width - 1, height},
          .fill = bin_color(canvas.theme)});
    }
  }

  std::string flatness_text(const std::vector<float>& sums) const {
    if (steepest_ == 0) return "no gradient passes";
    const std::vector<Transfer> values = true_transfer(activation_, sums);
    const auto flat =
        std::ranges::count_if(values, [&](const Transfer& value) { return value.slope < steepest_ / 10; });
    return fmt::format("{:.0f}% in a flat part",
                       100 * static_cast<double>(flat) / static_cast<double>(sums.size()));
  }

  Activation activation_;
  bool marked_ = true;
  double steepest_ = 0;
  Chart output_;
  Chart slope_;
  Polyline output_curve_;
  Polyline slope_curve_;
};

Painter prepare_transfer(const ViewContext& context, const Canvas& canvas) {
  const PatternSample pattern_sample(context.dataset(), context.dataset().train,
                                     passes_for(1e7, context.network(), 100, 600));
  const std::vector<Activation> activations = shown_activations(context.network());
  const auto areas = grid_cells(context.area, activations.size(), activations.size(), {28, 0});
  std::vector<TransferCharts> all;
  all.reserve(areas.size());
  for (std::size_t index = 0; index < areas.size(); ++index)
    all.emplace_back(context, canvas, areas[index], activations[index], pattern_sample);
  return
      [pattern_sample, all](const Canvas& moving, std::span<const Snapshot> moments, std::size_t /*frame*/) {
        const Snapshot& moment = moments.front();
        const std::vector<Signals> signals = signals_of(moment.network, pattern_sample.patterns().inputs);
        for (const TransferCharts& charts : all) charts.draw(moving, signals, moment.network);
      };
}

Obstacle transfer_obstacle(const Subject& subject) {
  if (!shown_activations(subject.network).empty()) return std::nullopt;
  return "needs a hidden layer here, since softmax is no function of a single sum";
}

SizeHint transfer_size_hint(const Subject& subject) {
  const auto count = static_cast<double>(shown_activations(subject.network).size());
  return {.weight = 1 + count, .narrowest = 0.8 * count, .widest = 1.3 * count};
}

}  // namespace

extern const View kTransferView{"transfer", transfer_obstacle, transfer_size_hint, prepare_transfer,
                                "sum --notation"};

}  // namespace mlpviz
