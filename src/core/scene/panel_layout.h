// Dividing a picture among its panels.
#pragma once

#include <vector>

#include "mlpviz/picture.h"

namespace mlpviz {

// What a panel would like. Aspects are width over height, of the panel less its caption and labels.
struct SizeHint {
  double weight = 1;  // its claim on the area
  double narrowest = 1;
  double widest = 1;
  bool strip = false;  // a low panel, which goes below the others
};

inline constexpr double kPanelGap = 40;
inline constexpr double kRowGap = 14;

// Divides `area` into rows or columns of panels, in the way that wastes the least. One rectangle a hint.
std::vector<Rect> lay_out(const std::vector<SizeHint>& hints, const Rect& area);

// `count` equal cells, row by row.
std::vector<Rect> grid_cells(const Rect& area, std::size_t count, std::size_t columns, Point gap);

}  // namespace mlpviz
