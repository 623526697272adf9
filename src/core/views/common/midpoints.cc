#include "core/views/common/midpoints.h"

#include <algorithm>
#include <cmath>

#include "core/scene/typography.h"
#include "core/views/common/levels.h"

namespace mlpviz {

Point midpoint_of(const Layer& layer, std::size_t neuron, const Scaling& input) {
  return {input.to_user(static_cast<double>(layer.threshold(neuron)) / layer.weights.at(neuron, 0)),
          hidden_levels(layer.activation).middle};
}

void draw_midpoints(const Canvas& canvas, const Chart& chart, const std::vector<Midpoint>& midpoints,
                    const std::string& name) {
  const Rect& plot = chart.plot;
  const bool labelled = !name.empty();
  std::vector<Text> labels;
  for (std::size_t neuron = 0; neuron < midpoints.size(); ++neuron) {
    const auto [value, color] = midpoints[neuron];
    if (!std::isfinite(value.x)) continue;
    const Point middle = chart.at(value.x, value.y);
    const bool in_view = contains(plot, middle);
    if (in_view && labelled) canvas.line(middle, {middle.x, plot.bottom()}, {color, 1.1, {3, 4}});
    if (in_view) canvas.marks({middle}, {color, labelled ? 6.5 : 5, false});
    if (!labelled || kMidpointRow * static_cast<double>(midpoints.size()) + 4 > plot.height) continue;
    std::string words = name + (name.ends_with("= ") ? fixed_text(value.x, 3) : figure_text(value.x));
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
