#pragma once

#include "scene/shapes.h"

namespace mlpviz {

inline bool holds(const Rect& bounds, Point point) {
  return point.x >= bounds.x && point.x <= bounds.right() && point.y >= bounds.y &&
         point.y <= bounds.bottom();
}

// The same line within `bounds`; what lay outside runs along their edge. Points that are not finite go.
// cairo counts in fixed point, and loses lines that reach far beyond the page.
Polyline confined(Polyline line, const Rect& bounds, bool closed);

}  // namespace mlpviz
