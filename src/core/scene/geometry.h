// Arithmetic on points, lines and rectangles.
#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "mlpviz/picture.h"

namespace mlpviz {

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(double factor, Point a) { return {factor * a.x, factor * a.y}; }
inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double length(Point a) { return std::sqrt(dot(a, a)); }
inline Point unit(Point a) { return (1 / length(a)) * a; }
inline Point turned(Point a) { return {-a.y, a.x}; }  // by a right angle
inline Point between(Point from, Point to, double share) { return from + share * (to - from); }

inline Rect inset(const Rect& rect, double margin) {
  return {rect.x + margin, rect.y + margin, rect.width - 2 * margin, rect.height - 2 * margin};
}
inline Rect centered(Point center, double width, double height) {
  return {center.x - width / 2, center.y - height / 2, width, height};
}
inline bool contains(const Rect& rect, Point point) {
  return point.x >= rect.x && point.x <= rect.right() && point.y >= rect.y && point.y <= rect.bottom();
}
inline bool overlap(const Rect& a, const Rect& b) {
  return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

struct Segment {
  Point from;
  Point to;
};

double distance(Point point, const Segment& segment);

// The points p with dot(normal, p) = offset.
struct Line {
  Point normal;
  double offset = 0;
};

// The part within `rect`. A line without a direction, or anything that is not finite, has none.
std::optional<Segment> clipped(const Segment& segment, const Rect& rect);
std::optional<Segment> clipped(const Line& line, const Rect& rect);
std::vector<Polyline> clipped(const Polyline& line, const Rect& rect);

// The pieces that `clipped` leaves out.
std::vector<Polyline> outside(const Polyline& line, const Rect& rect);

// The same line within `bounds`; what lay outside runs along their edge. Points that are not finite go.
Polyline confined(Polyline line, const Rect& bounds, bool closed);

// Leaves out the points without which the line moves by at most `tolerance` (Douglas and Peucker).
Polyline thinned(const Polyline& line, double tolerance = 0.12);

// For a curve that runs to the right: keeps its ends, and its top and bottom in each stretch of `width`.
Polyline envelope(const Polyline& curve, double width);

}  // namespace mlpviz
