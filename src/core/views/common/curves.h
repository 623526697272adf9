// For charts over a single input, in the user's units.
#pragma once

#include <vector>

#include "core/scene/chart.h"
#include "core/views/view.h"

namespace mlpviz {

// Points along the input's axis, at which curves are evaluated.
class CurveGrid {
 public:
  explicit CurveGrid(const ViewContext& context);

  const Axis& axis() const { return axis_; }
  const Matrix& inputs() const { return inputs_; }                             // as the network gets them
  const std::vector<double>& true_function() const { return true_function_; }  // empty where it is not known

  Polyline places(const Chart& chart, std::span<const double> values) const;
  std::vector<Polyline> curve(const Chart& chart, std::span<const double> values) const {
    return chart.visible(places(chart, values));
  }

 private:
  Axis axis_;
  std::vector<double> xs_;
  Matrix inputs_;
  std::vector<double> true_function_;
};

std::vector<double> scaled_column(const Matrix& values, std::size_t column, const Scaling& scaling);

// Of a true function, or a true boundary.
inline Stroke truth_stroke(const Theme& theme) { return {mixed(theme.muted, theme.ink, 0.4), 1.8, {6, 5}}; }

}  // namespace mlpviz
