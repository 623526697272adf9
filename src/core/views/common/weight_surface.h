// A two-dimensional surface in the space of the weights, on which paths of training can be drawn.
#pragma once

#include <span>
#include <vector>

#include "core/views/common/projection.h"

namespace mlpviz {

// A plane, which may be bent so that the paths lie in it, and not above or below. The error under a path is
// then the error that its run had there.
class WeightSurface {
 public:
  // Two weights vary, and the others stay as in `held`.
  WeightSurface(std::span<const float> held, std::size_t across, std::size_t up);

  // Over the main directions of the rows, and through them. Of rows that nearly coincide there, the first
  // counts.
  explicit WeightSurface(const Matrix& weights);

  Point place_of(std::span<const float> weights) const { return plane_.of(weights); }
  std::vector<float> weights_at(Point place) const;

  double share_of_motion() const { return plane_.share; }

 private:
  double likeness(Point a, Point b) const;

  Projection plane_;
  // The bending is a sum of smooth bumps, one at each anchor (interpolation by radial basis functions).
  Point reach_;
  std::vector<Point> anchors_;
  std::vector<Direction> bumps_;
};

}  // namespace mlpviz
