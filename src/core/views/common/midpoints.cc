#include "core/views/common/midpoints.h"

#include <algorithm>
#include <cmath>

#include "core/scene/typography.h"
#include "core/views/common/levels.h"

namespace mlpviz {

void draw_midpoints(const Canvas& canvas, const Chart& chart, const Layer& layer, const Scaling& input,
                    const std::vector<Color>& colors, bool labelled) {
  const Rect& plot = chart.plot;
  const double halfway = hidden_levels(layer.activation).middle;
  std::vector<Text> labels;
  for (std::size_t neuron = 0; neuron < colors.size(); ++neuron) {
    const double x =
        input.to_user(static_cast<double>(layer.threshold(neuron)) / layer.weights.at(neuron, 0));
    if (!std::isfinite(x)) continue;
    const Point middle = chart.at(x, halfway);
    const Color color = colors[neuron];
    const bool in_view = contains(plot, middle);
    if (in_view && labelled) canvas.line(middle, {middle.x, plot.bottom()}, {color, 1.1, {3, 4}});
    if (in_view) canvas.marks({middle}, {color, labelled ? 6.5 : 3.5, false});
    if (!labelled || kMidpointRow * static_cast<double>(colors.size()) + 4 > plot.height) continue;
    std::string words = input == Scaling{} ? "θ/w = " + fixed_text(x, 3) : "midpoint " + figure_text(x);
    if (middle.x < plot.x) words.insert(0, "← ");
    if (middle.x > plot.right()) words += " →";
    Text label{words,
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

}  // namespace mlpviz
