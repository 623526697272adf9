// The marks for where the neurons of one input switch over.
#pragma once

#include <vector>

#include "core/scene/chart.h"
#include "mlpviz/dataset.h"
#include "mlpviz/network.h"

namespace mlpviz {

inline constexpr double kMidpointRow = 18;

// Where the weighted sum of a neuron of one input is 0, at θ/w: a sigmoid is halfway there, and a ReLU has
// its kink. The height is the neuron's output.
Point midpoint_of(const Layer& layer, std::size_t neuron, const Scaling& input);

struct Midpoint {
  Point value;
  Color color;
};

// With a `name` for them, such as "θ/w = ", each gets a label. That keeps its own row at the foot of the
// chart, so that midpoints can pass one another.
void draw_midpoints(const Canvas& canvas, const Chart& chart, const std::vector<Midpoint>& midpoints,
                    const std::string& name = "");

}  // namespace mlpviz
