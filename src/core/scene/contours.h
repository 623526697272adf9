// Contour lines and filled regions of a function on a grid.
#pragma once

#include <vector>

#include "mlpviz/picture.h"

namespace mlpviz {

// Values at the nodes of an even grid, whose outer nodes lie on the edges of `rect`.
struct Field {
  Rect rect;
  std::size_t columns = 0;
  std::size_t rows = 0;
  std::vector<float> values = {};  // [row][column], from the top left

  Point node(std::size_t column, std::size_t row) const;
  std::vector<Point> nodes() const;  // in the order of the values
};

// The lines on which the field equals `level`. A closed line ends with its first point.
std::vector<Polyline> contour_lines(const Field& field, double level);

// The outlines of where the field is at least `level`, to be filled by the even-odd rule.
std::vector<Polyline> region_above(const Field& field, double level);

// Paints the field below the first of the rising `levels` in the first colour, and so on.
// There is one more colour than levels.
void draw_bands(Shapes& shapes, const Field& field, const std::vector<double>& levels,
                const std::vector<Color>& colors);

}  // namespace mlpviz
