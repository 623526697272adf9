// For charts whose axes are the two input columns, in the user's units.
#pragma once

#include <vector>

#include "core/scene/chart.h"
#include "core/scene/contours.h"
#include "core/views/common/separation.h"
#include "core/views/view.h"
#include "mlpviz/dataset.h"
#include "mlpviz/matrix.h"
#include "mlpviz/results.h"

namespace mlpviz {

struct PlaneAxes {
  Axis x;
  Axis y;
};

// They hold the patterns, and as far as may be every line that a small perceptron shows on its way.
PlaneAxes plane_axes(const ViewContext& context);

// Of a neuron of the first layer.
PlanarSum planar_sum(const Coding& coding, const Layer& layer, std::size_t neuron);

Point place_of(const Chart& chart, const Coding& coding, std::span<const float> inputs);
std::vector<Point> places_of(const Chart& chart, const Coding& coding, const Patterns& patterns);

InputPoints values_at(const Chart& chart, const std::vector<Point>& places);

// Frames the patterns that caused the update just before this moment, unless they are a whole large batch.
void mark_presented(const Canvas& canvas, const Chart& chart, const Dataset& dataset, const Snapshot& moment);
void frame_presented(const Canvas& canvas, Point place);
LegendEntry presented_entry(const Theme& theme);

}  // namespace mlpviz
