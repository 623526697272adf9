#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/numbers.h"
#include "core/scene/chart.h"
#include "core/scene/typography.h"
#include "core/views/common/pattern_sample.h"
#include "core/views/common/patterns.h"
#include "core/views/view.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr std::size_t kHistogramBins = 41;  // an odd number, so that the middle has its own
constexpr double kLeastHistogramWidth = 33;
constexpr double kHistogramFigureRow = 18;

double deviation_of(std::span<const float> values) {
  double sum = 0;
  double squares = 0;
  for (const double value : values) {
    sum += value;
    squares += value * value;
  }
  const auto count = static_cast<double>(values.size());
  return std::sqrt(std::max(squares / count - sum / count * (sum / count), 0.0));
}

// How the outputs of each hidden layer are spread, side by side on one axis.
class HistogramsPanel {
 public:
  HistogramsPanel(const ViewContext& context, const Canvas& canvas)
      : sample_(context.dataset(), context.dataset().train, passes_for(5e6, context.network(), 64, 400)) {
    const Network& network = context.network();
    const auto room =
        static_cast<std::size_t>(std::max((context.area.width - 70) / kLeastHistogramWidth, 2.0));
    layers_ = evenly_spaced(network.layers.size() - 1, room);
    layers_.back() = network.layers.size() - 2;
    Axis numbers{.low = 0, .high = static_cast<double>(layers_.size()), .title = "hidden layer"};
    for (std::size_t place = 0; place < layers_.size(); ++place) {
      numbers.ticks.push_back({static_cast<double>(place) + 0.5, std::to_string(layers_[place] + 1)});
      can_be_off_ = can_be_off_ || network.layers[layers_[place]].activation == Activation::relu;
    }
    outputs_ = context.axis("output", output_axis(context));
    // The figures stand above the highest bin.
    Axis shown = outputs_;
    const double share =
        std::min((can_be_off_ ? 2 : 1) * kHistogramFigureRow + 8, 0.3 * context.area.height) /
        std::max(context.area.height - 90, 70.0);
    shown.high = outputs_.value_at(1 / (1 - share));
    shown.low = outputs_.value_at(-0.02);
    shown.title = outputs_.log ? "output, on a log scale" : "output";
    shown.ticks = ticks_of(outputs_, context.area.height < 300 ? 3 : 6);
    Legend legend{{"above each: its standard deviation"}};
    if (can_be_off_) legend.push_back({"and its share of zeros, not drawn"});
    if (context.area.height < 260) legend.clear();
    chart_ =
        draw_chart(canvas, context.area,
                   {.title = "Outputs by layer", .x = numbers, .y = shown, .legend = legend, .grid = false});
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    const std::vector<Signals> signals = signals_of(moment.network, sample_.patterns().inputs);
    for (std::size_t place = 0; place < layers_.size(); ++place) {
      const std::vector<float>& values = signals[layers_[place]].outputs.values;
      const bool relu = moment.network.layers[layers_[place]].activation == Activation::relu;
      const double middle = chart_.at(static_cast<double>(place) + 0.5, 0).x;
      draw_bins(canvas, values, relu, middle);
      const auto write = [&](const std::string& text, double row, Color color) {
        if (canvas.measure.width(text, kNoteFont) < column_width() - 3 &&
            row * kHistogramFigureRow < 0.3 * chart_.plot.height)
          canvas.add(Text{text,
                          {middle, chart_.plot.y + 12 + row * kHistogramFigureRow},
                          kNoteFont,
                          color,
                          Align::center});
      };
      const double deviation = deviation_of(values);
      const std::string figure =
          deviation >= 0.01 && deviation < 10 ? fixed_text(deviation, 2) : figure_text(deviation, 1);
      if (std::isfinite(deviation)) write(column_width() >= 76 ? "σ " + figure : figure, 0, canvas.theme.ink);
      const double off =
          static_cast<double>(std::ranges::count(values, 0.0F)) / static_cast<double>(values.size());
      if (relu)
        write(fmt::format("{:.0f}%{}", 100 * off, column_width() >= 76 ? " off" : ""), 1, canvas.theme.muted);
    }
  }

 private:
  double column_width() const { return chart_.plot.width / static_cast<double>(layers_.size()); }

  // The activations' bounds, and where they have none, all but the rarest values of the run. A ReLU's outputs
  // may grow or shrink by any factor from layer to layer.
  Axis output_axis(const ViewContext& context) const {
    const bool log = std::ranges::all_of(layers_, [&](std::size_t layer) {
      return context.network().layers[layer].activation == Activation::relu;
    });
    Extent extent;
    for (const Network* network : networks_along(context.run.history(), 6)) {
      const std::vector<Signals> signals = signals_of(*network, sample_.patterns().inputs);
      for (const std::size_t layer : layers_) {
        const Interval range = range_of(network->layers[layer].activation);
        const double reach = std::isfinite(range.length()) ? 1 : usual_reach(signals[layer].outputs.values);
        const double lowest = std::ranges::min(signals[layer].outputs.values);
        extent.include(log ? reach / 500 : std::isfinite(range.low) ? range.low : std::max(lowest, -reach));
        extent.include(std::isfinite(range.high) ? range.high : reach);
      }
    }
    return log ? log_axis(extent, 0.03) : linear_axis(extent, 0);
  }

  // The fullest bin of each layer fills its column.
  void draw_bins(const Canvas& canvas, std::span<const float> values, bool without_zeros,
                 double middle) const {
    std::vector<double> counts(kHistogramBins);
    for (const float value : values) {
      if (value >= outputs_.low && value <= outputs_.high && !(without_zeros && value == 0))
        ++counts[static_cast<std::size_t>(std::clamp(outputs_.share(value), 0.0, 0.999) * kHistogramBins)];
    }
    const double fullest = std::ranges::max(counts);
    const double widest = std::min(0.86 * column_width(), 220.0);
    const auto edge = [&](std::size_t bin) {
      return std::round(chart_.at(0, outputs_.value_at(static_cast<double>(bin) / kHistogramBins)).y);
    };
    for (std::size_t bin = 0; bin < kHistogramBins; ++bin) {
      if (counts[bin] == 0) continue;
      const double width = std::max(widest * counts[bin] / fullest, 1.0);
      canvas.add(Box{.rect = {middle - width / 2, edge(bin + 1), width, edge(bin) - edge(bin + 1)},
                     .fill = canvas.theme.neuron(0)});
    }
  }

  PatternSample sample_;
  std::vector<std::size_t> layers_;  // those shown
  bool can_be_off_ = false;
  Axis outputs_;
  Chart chart_;
};

Obstacle histograms_obstacle(const Subject& subject) {
  return subject.network.layers.size() > 1 ? Obstacle() : "needs a hidden layer";
}

}  // namespace

extern const View kHistogramsView{
    "histograms",
    histograms_obstacle,
    [](const Subject&) { return SizeHint{.weight = 1.8, .narrowest = 1.3, .widest = 4}; },
    prepared<HistogramsPanel>,
    "output",
    true};

}  // namespace mlpviz
