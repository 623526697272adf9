#include "core/scene/canvas.h"

#include <algorithm>
#include <iterator>

namespace mlpviz {
namespace {

// Of about the area of a circle of radius 1.
Polyline outline_of(Marker marker) {
  switch (marker) {
    case Marker::triangle:
      return {{0, -1.35}, {1.2, 0.8}, {-1.2, 0.8}};
    case Marker::wedge:
      return {{0, 1.35}, {1.2, -0.8}, {-1.2, -0.8}};
    case Marker::diamond:
      return {{0, -1.25}, {1.25, 0}, {0, 1.25}, {-1.25, 0}};
    case Marker::square:
    case Marker::circle:
    case Marker::cross:
      break;
  }
  return {{-0.88, -0.88}, {0.88, -0.88}, {0.88, 0.88}, {-0.88, 0.88}};
}

void cut_gap(Shapes& shapes, const Rect& gap) {
  for (Shape& shape : shapes) {
    Path* const path = std::get_if<Path>(&shape);
    if (path == nullptr || path->fill || path->closed || !path->stroke) continue;
    std::vector<Polyline> pieces;
    for (const Polyline& line : path->lines)
      std::ranges::move(outside(line, inset(gap, -path->stroke->width / 2)), std::back_inserter(pieces));
    path->lines = std::move(pieces);
  }
}

bool continues_a_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

}  // namespace

void Canvas::line(Point from, Point to, const Stroke& stroke) const { lines({{from, to}}, stroke); }

void Canvas::lines(std::vector<Polyline> all, const Stroke& stroke) const {
  if (!all.empty()) add(Path{.lines = std::move(all), .stroke = stroke});
}

void Canvas::arrow(Point from, Point to, const Stroke& stroke) const {
  const Point along = (4.5 + 2 * stroke.width) * unit(to - from);
  const Point base = to - along;
  line(from, base, stroke);
  add(Path{.lines = {{to, base + 0.5 * turned(along), base - 0.5 * turned(along)}},
           .fill = stroke.color,
           .closed = true});
}

void Canvas::marks(std::vector<Point> centers, const Mark& mark) const {
  if (centers.empty()) return;
  if (mark.marker == Marker::cross) {
    std::vector<Polyline> strokes;
    for (const Point center : centers) {
      for (const Point arm : {mark.radius * Point{0.8, 0.8}, mark.radius * Point{0.8, -0.8}})
        strokes.push_back({center - arm, center + arm});
    }
    return lines(std::move(strokes), {mark.color, std::clamp(0.22 * mark.radius, 1.3, 2.6)});
  }
  const double rim = mark.solid ? 0 : std::clamp(0.3 * mark.radius, 1.2, 3.0);
  const double radius = mark.radius - rim / 2;
  const auto stroke = mark.solid ? std::nullopt : std::optional(Stroke{mark.color, rim});
  const Color fill = mark.solid ? mark.color : theme.background;
  if (mark.marker == Marker::circle) return add(Circles{std::move(centers), radius, stroke, fill});
  const Polyline outline = outline_of(mark.marker);
  // A path each, since within one path the even-odd rule would cut holes where marks overlap.
  for (const Point center : centers) {
    Polyline corners = outline;
    for (Point& corner : corners) corner = center + radius * corner;
    add(Path{{std::move(corners)}, stroke, fill, true});
  }
}

void Canvas::label(Text text) const {
  const Rect patch = inset(bounds(text), -2.5);
  if (theme.transparent)
    cut_gap(shapes, patch);
  else
    add(Box{.rect = patch, .fill = theme.background});
  add(std::move(text));
}

Rect Canvas::bounds(const Text& text) const {
  const double width = measure.width(text.text, text.font);
  const double before = text.align == Align::left ? 0 : text.align == Align::center ? width / 2 : width;
  const double ascent = 0.42 * text.font.size;
  const double height = 0.92 * text.font.size;
  if (text.upward) return {text.anchor.x - ascent, text.anchor.y + before - width, height, width};
  return {text.anchor.x - before, text.anchor.y - ascent, width, height};
}

std::string Canvas::fitted(std::string_view text, const Font& font, double width) const {
  if (measure.width(text, font) <= width) return std::string(text);
  const auto cut_at = [&](std::size_t bytes) {
    while (bytes > 0 && (continues_a_character(text[bytes]) || text[bytes - 1] == ' ')) --bytes;
    return std::string(text.substr(0, bytes)) + "…";
  };
  std::size_t fitting = 0;
  for (std::size_t too_long = text.size(); fitting + 1 < too_long;) {
    const std::size_t middle = (fitting + too_long) / 2;
    (measure.width(cut_at(middle), font) <= width ? fitting : too_long) = middle;
  }
  return text.empty() ? "" : cut_at(fitting);
}

}  // namespace mlpviz
