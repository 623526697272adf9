// Principal components, to show many dimensions in two.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "mlpviz/matrix.h"
#include "mlpviz/picture.h"

namespace mlpviz {

using Direction = std::vector<double>;

// A plane in a space of many dimensions.
struct Projection {
  Direction origin;
  std::array<Direction, 2> axes;  // at right angles and of length 1; zero if the points need no such axis
  double share = 1;               // of the points' variance that the plane holds

  Point of(std::span<const float> point) const;
};

// The plane through the mean of the rows that holds most of their variance.
// A given `first_axis` is kept, and the second is the best one beside it.
Projection principal_plane(const Matrix& points, Direction first_axis = {});

}  // namespace mlpviz
