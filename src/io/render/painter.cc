#include "io/render/painter.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/scene/geometry.h"

namespace mlpviz {
namespace {

void trace_circle(cairo_t* cairo, Point center, double radius) {
  cairo_arc(cairo, center.x, center.y, radius, 0, 2 * std::numbers::pi);
  cairo_close_path(cairo);
}

// A clip there needs no mask.
Rect on_whole_pixels(const Rect& rect) {
  const Point corner{std::round(rect.x), std::round(rect.y)};
  return {corner.x, corner.y, std::round(rect.right()) - corner.x, std::round(rect.bottom()) - corner.y};
}

}  // namespace

Painter::Painter(cairo_surface_t* surface, const Picture& picture, PixelSize size, Typesetter& typesetter,
                 ImageTools* tools, SvgWriter* svg)
    : owner_(cairo_create(surface)),
      cairo_(owner_.get()),
      picture_(picture),
      scale_(std::min(size.width / picture.width, size.height / picture.height)),
      reach_{-picture.width / 4, -picture.height / 4, picture.width * 1.5, picture.height * 1.5},
      typesetter_(typesetter),
      tools_(tools),
      svg_(svg) {
  cairo_set_fill_rule(cairo_, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_ROUND);
}

void Painter::paint_still() {
  if (picture_.background.alpha > 0) {
    Point corner;
    Point far;
    cairo_clip_extents(cairo_, &corner.x, &corner.y, &far.x, &far.y);
    cairo_rectangle(cairo_, corner.x, corner.y, far.x - corner.x, far.y - corner.y);
    fill_and_stroke(picture_.background, std::nullopt);
  }
  paint(picture_.still);
}

void Painter::paint(const Shapes& shapes) {
  for (const Shape& shape : shapes) {
    cairo_save(cairo_);
    std::visit([this](const auto& figure) { paint(figure); }, shape);
    cairo_restore(cairo_);
  }
  check_cairo(cairo_status(cairo_));
}

void Painter::paint(const Path& path) {
  const std::optional<Rect> clip =
      path.clip ? std::optional(on_whole_pixels(in_pixels(*path.clip))) : std::nullopt;
  const bool stroked = path.stroke && path.stroke->width > 0;
  const bool dashed = stroked && !path.stroke->dashes.empty();
  const bool rasterized = stroked && !dashed && tools_ != nullptr;
  if (clip && (path.fill || !rasterized)) {
    cairo_rectangle(cairo_, clip->x, clip->y, clip->width, clip->height);
    cairo_clip(cairo_);
  }
  const std::optional<Stroke> plain_stroke = dashed || rasterized ? std::nullopt : path.stroke;
  if (path.fill || plain_stroke) {
    for (const Polyline& line : path.lines) trace(line, path.closed, path.fill.has_value());
    cairo_set_line_cap(cairo_, CAIRO_LINE_CAP_ROUND);
    fill_and_stroke(path.fill, plain_stroke);
  }
  if (dashed) stroke_dashes(path);
  if (rasterized) rasterize_stroke(path, *path.stroke, clip);
}

// cairo 1.16 loses a dashed line that crosses the visible area from outside to outside.
void Painter::stroke_dashes(const Path& path) {
  const Rect visible = inset(path.clip.value_or(Rect{0, 0, picture_.width, picture_.height}), -0.25 / scale_);
  for (Polyline line : path.lines) {
    if (path.closed && !line.empty()) line.push_back(line.front());
    for (const Polyline& part : clipped(line, visible)) trace(part, false, false);
  }
  cairo_set_line_cap(cairo_, CAIRO_LINE_CAP_BUTT);
  fill_and_stroke(std::nullopt, path.stroke);
}

void Painter::rasterize_stroke(const Path& path, const Stroke& stroke, const std::optional<Rect>& clip) {
  LineRasterizer& lines = tools_->lines;
  lines.begin(stroke.width * scale_, clip);
  for (const Polyline& line : path.lines) {
    const Polyline points = in_pixels(line, path.closed);
    for (std::size_t k = 1; k < points.size(); ++k) lines.add(points[k - 1], points[k]);
    if (path.closed && !points.empty()) lines.add(points.back(), points.front());
  }
  lines.finish(Blender(cairo_get_target(cairo_), stroke.color));
}

void Painter::paint(const Box& box) {
  const Rect& rect = box.rect;
  trace({{rect.x, rect.y}, {rect.right(), rect.y}, {rect.right(), rect.bottom()}, {rect.x, rect.bottom()}},
        true, true);
  cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_MITER);
  fill_and_stroke(box.fill, box.stroke);
}

void Painter::paint(const Circles& circles) {
  constexpr double kLargestCachedRadius = 48;
  const double radius = circles.radius * scale_;
  if (!(radius > 0)) return;
  if (tools_ == nullptr && !circles.stroke && circles.fill && circles.fill->alpha == 255)
    return stroke_dots(circles, *circles.fill);
  const std::optional<Stroke>& stroke = circles.stroke;
  const bool cached =
      tools_ != nullptr && radius <= kLargestCachedRadius && (!stroke || stroke->dashes.empty());
  const MaskCache::Outline outline = [radius](cairo_t* cairo) { trace_circle(cairo, {}, radius); };
  const auto blend_circle = [&](Point center, Color color, double line_width) {
    tools_->masks.blend(Blender(cairo_get_target(cairo_), color), {.size = radius, .line_width = line_width},
                        in_pixels(center), outline);
  };
  for (const Point center : circles.centers) {
    if (!contains(reach_, center)) continue;
    if (cached) {
      if (circles.fill) blend_circle(center, *circles.fill, 0);
      if (stroke && stroke->width > 0) blend_circle(center, stroke->color, stroke->width * scale_);
    } else {
      trace_circle(cairo_, in_pixels(center), radius);
      fill_and_stroke(circles.fill, stroke);
    }
  }
}

// In SVG and PDF, a dot takes four numbers as a stub of a line with round ends, and some thirty as a curve.
void Painter::stroke_dots(const Circles& dots, Color color) {
  constexpr double kStub = 1.0 / 64;
  for (const Point center : dots.centers) {
    if (!contains(reach_, center)) continue;
    const Point place = in_pixels(center);
    cairo_move_to(cairo_, place.x, place.y);
    cairo_rel_line_to(cairo_, kStub, 0);
  }
  cairo_set_line_cap(cairo_, CAIRO_LINE_CAP_ROUND);
  fill_and_stroke(std::nullopt, Stroke{color, 2 * dots.radius});
}

void Painter::trace(const Polyline& line, bool closed, bool filled) {
  cairo_new_sub_path(cairo_);
  for (const Point point : in_pixels(line, closed || filled)) cairo_line_to(cairo_, point.x, point.y);
  if (closed) cairo_close_path(cairo_);
}

void Painter::fill_and_stroke(const std::optional<Color>& fill, const std::optional<Stroke>& stroke) {
  const bool stroked = stroke && stroke->width > 0;
  if (stroked) {
    std::vector<double> dashes = stroke->dashes;
    for (double& length : dashes) length *= scale_;
    cairo_set_line_width(cairo_, stroke->width * scale_);
    cairo_set_dash(cairo_, dashes.data(), static_cast<int>(dashes.size()), 0);
  }
  if (svg_ != nullptr) svg_->path(cairo_, fill, stroked ? std::optional(stroke->color) : std::nullopt);
  if (svg_ == nullptr && fill) {
    use(*fill);
    cairo_fill_preserve(cairo_);
  }
  if (svg_ == nullptr && stroked) {
    use(stroke->color);
    cairo_stroke_preserve(cairo_);
  }
  cairo_new_path(cairo_);
}

void Painter::use(Color color) {
  cairo_set_source_rgba(cairo_, color.red / 255.0, color.green / 255.0, color.blue / 255.0,
                        color.alpha / 255.0);
}

// cairo counts in fixed point, and loses lines that reach far beyond the page.
Polyline Painter::in_pixels(Polyline line, bool closed) const {
  if (!std::ranges::all_of(line, [&](Point point) { return contains(reach_, point); }))
    line = confined(std::move(line), reach_, closed);
  for (Point& point : line) point = in_pixels(point);
  return line;
}

Rect Painter::in_pixels(const Rect& rect) const {
  return {rect.x * scale_, rect.y * scale_, rect.width * scale_, rect.height * scale_};
}

}  // namespace mlpviz
