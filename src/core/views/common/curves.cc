#include "core/views/common/curves.h"

#include <algorithm>
#include <cmath>

#include "core/views/common/patterns.h"

namespace mlpviz {

CurveGrid::CurveGrid(const ViewContext& context)
    : axis_(context.axis("x", input_axis(context.dataset(), 0))) {
  constexpr int kSteps = 400;
  const Dataset& dataset = context.dataset();
  for (int step = 0; step <= kSteps; ++step)
    xs_.push_back(axis_.value_at(static_cast<double>(step) / kSteps));
  inputs_ = network_inputs_at(dataset, {xs_});
  if (dataset.true_function) true_function_ = dataset.true_function({xs_});
}

Polyline CurveGrid::places(const Chart& chart, std::span<const double> values) const {
  Polyline line(std::min(values.size(), xs_.size()));
  for (std::size_t sample = 0; sample < line.size(); ++sample)
    line[sample] = chart.at(xs_[sample], values[sample]);
  std::erase_if(line, [](Point place) { return !std::isfinite(place.y); });
  return line;
}

std::vector<double> scaled_column(const Matrix& values, std::size_t column, const Scaling& scaling) {
  std::vector<double> scaled(values.rows);
  for (std::size_t row = 0; row < values.rows; ++row) scaled[row] = scaling.to_user(values.at(row, column));
  return scaled;
}

}  // namespace mlpviz
