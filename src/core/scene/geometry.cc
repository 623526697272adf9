#include "core/scene/geometry.h"

#include <algorithm>

namespace mlpviz {
namespace {

double squared_distance(Point point, const Segment& segment) {
  const Point along = segment.to - segment.from;
  const double span = dot(along, along);
  const double share = span > 0 ? std::clamp(dot(point - segment.from, along) / span, 0.0, 1.0) : 0;
  const Point away = point - between(segment.from, segment.to, share);
  return dot(away, away);
}

// One pass of Sutherland and Hodgman's clipping: keeps the side where `sign * (point.*axis - edge) >= 0`.
Polyline cut_at_edge(const Polyline& line, double Point::* axis, double edge, double sign, bool closed) {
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

double distance(Point point, const Segment& segment) { return std::sqrt(squared_distance(point, segment)); }

std::optional<Segment> clipped(const Segment& segment, const Rect& rect) {
  const Point along = segment.to - segment.from;
  if (!std::isfinite(along.x + along.y)) return std::nullopt;
  double enter = 0;
  double leave = 1;
  const auto passes = [&](double start, double step, double low, double high) {
    if (step == 0) return start >= low && start <= high;
    enter = std::max(enter, ((step > 0 ? low : high) - start) / step);
    leave = std::min(leave, ((step > 0 ? high : low) - start) / step);
    return enter <= leave;
  };
  if (!passes(segment.from.x, along.x, rect.x, rect.right()) ||
      !passes(segment.from.y, along.y, rect.y, rect.bottom()))
    return std::nullopt;
  return Segment{segment.from + enter * along, leave == 1 ? segment.to : segment.from + leave * along};
}

std::optional<Segment> clipped(const Line& line, const Rect& rect) {
  const double slope = length(line.normal);
  if (slope == 0) return std::nullopt;
  const Point across = unit(line.normal);
  const Point nearest = rect.center() + ((line.offset - dot(line.normal, rect.center())) / slope) * across;
  const Point reach = (rect.width + rect.height) * turned(across);
  return clipped(Segment{nearest - reach, nearest + reach}, rect);
}

std::vector<Polyline> clipped(const Polyline& line, const Rect& rect) {
  std::vector<Polyline> pieces;
  for (std::size_t index = 1; index < line.size(); ++index) {
    const auto part = clipped(Segment{line[index - 1], line[index]}, rect);
    if (!part) continue;
    if (pieces.empty() || pieces.back().back() != part->from) pieces.push_back({part->from});
    pieces.back().push_back(part->to);
  }
  return pieces;
}

std::vector<Polyline> outside(const Polyline& line, const Rect& rect) {
  std::vector<Polyline> pieces;
  const auto add = [&](Point from, Point to) {
    if (from == to) return;
    if (pieces.empty() || pieces.back().back() != from) pieces.push_back({from});
    pieces.back().push_back(to);
  };
  for (std::size_t index = 1; index < line.size(); ++index) {
    const Segment whole{line[index - 1], line[index]};
    const Segment within = clipped(whole, rect).value_or(Segment{whole.to, whole.to});
    add(whole.from, within.from);
    add(within.to, whole.to);
  }
  return pieces;
}

Polyline confined(Polyline line, const Rect& bounds, bool closed) {
  std::erase_if(line, [](Point point) { return !std::isfinite(point.x) || !std::isfinite(point.y); });
  line = cut_at_edge(line, &Point::x, bounds.x, 1, closed);
  line = cut_at_edge(line, &Point::x, bounds.right(), -1, closed);
  line = cut_at_edge(line, &Point::y, bounds.y, 1, closed);
  return cut_at_edge(line, &Point::y, bounds.bottom(), -1, closed);
}

Polyline thinned(const Polyline& line, double tolerance) {
  if (line.size() < 3) return line;
  Polyline kept{line.front()};
  std::size_t start = 0;
  std::vector<std::size_t> ends{line.size() - 1};
  while (!ends.empty()) {
    const Segment chord{line[start], line[ends.back()]};
    std::size_t farthest = start;
    double worst = tolerance * tolerance;
    for (std::size_t index = start + 1; index < ends.back(); ++index) {
      const double distance = squared_distance(line[index], chord);
      if (distance <= worst) continue;
      worst = distance;
      farthest = index;
    }
    if (farthest != start) {
      ends.push_back(farthest);
      continue;
    }
    kept.push_back(chord.to);
    start = ends.back();
    ends.pop_back();
  }
  return kept;
}

Polyline envelope(const Polyline& curve, double width) {
  if (curve.size() < 3) return curve;
  Polyline kept{curve.front()};
  const auto last = curve.end() - 1;
  for (auto start = curve.begin() + 1; start != last;) {
    const auto end = std::find_if(start + 1, last, [&](Point point) { return point.x >= start->x + width; });
    const auto extremes = std::minmax_element(start, end, [](Point a, Point b) { return a.y < b.y; });
    kept.push_back(*std::min(extremes.first, extremes.second));
    if (extremes.first != extremes.second) kept.push_back(*std::max(extremes.first, extremes.second));
    start = end;
  }
  kept.push_back(curve.back());
  return kept;
}

}  // namespace mlpviz
