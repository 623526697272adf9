// The marks for where the neurons of one input switch over.
#pragma once

#include <vector>

#include "core/scene/chart.h"
#include "mlpviz/dataset.h"

namespace mlpviz {

inline constexpr double kMidpointRow = 18;

// Marks where the curve of each neuron of one input is halfway, at θ/w; `colors` has one for each neuron
// shown. Each label keeps its own row at the foot of the chart, so that midpoints can pass one another.
void draw_midpoints(const Canvas& canvas, const Chart& chart, const Layer& layer, const Scaling& input,
                    const std::vector<Color>& colors, bool labelled);

}  // namespace mlpviz
