#include "io/render/confine.h"

#include <cmath>

namespace mlpviz {
namespace {

// One pass of Sutherland and Hodgman's clipping: keeps the side where `sign * (point.*axis - edge) >= 0`.
Polyline cut_at_edge(const Polyline& line, double Point::*axis, double edge, double sign, bool closed) {
  const auto depth = [&](Point point) { return sign * (point.*axis - edge); };
  Polyline kept;
  for (std::size_t k = 0; k < line.size(); ++k) {
    const Point point = line[k];
    const Point before = k > 0 ? line[k - 1] : closed ? line.back() : point;
    const bool inside = depth(point) >= 0;
    if (inside != (depth(before) >= 0)) {
      // Measured from the inner end, since the outer one may be too far off to leave any digits.
      const Point inner = inside ? point : before;
      const Point outer = inside ? before : point;
      const double share = depth(inner) / (depth(inner) - depth(outer));
      Point crossing{std::lerp(inner.x, outer.x, share), std::lerp(inner.y, outer.y, share)};
      crossing.*axis = edge;
      kept.push_back(crossing);
    }
    if (inside) kept.push_back(point);
  }
  return kept;
}

}  // namespace

Polyline confined(Polyline line, const Rect& bounds, bool closed) {
  std::erase_if(line, [](Point point) { return !std::isfinite(point.x) || !std::isfinite(point.y); });
  line = cut_at_edge(line, &Point::x, bounds.x, 1, closed);
  line = cut_at_edge(line, &Point::x, bounds.right(), -1, closed);
  line = cut_at_edge(line, &Point::y, bounds.y, 1, closed);
  return cut_at_edge(line, &Point::y, bounds.bottom(), -1, closed);
}

}  // namespace mlpviz
