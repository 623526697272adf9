#include "render/brush.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/confine.h"
#include "scene/geometry.h"

namespace mlpviz {
namespace {

void trace_circle(cairo_t* cairo, Point center, double radius) {
  cairo_arc(cairo, center.x, center.y, radius, 0, 2 * std::numbers::pi);
  cairo_close_path(cairo);
}

void move_to_baseline(cairo_t* cairo, Point start, double size, bool upward) {
  cairo_translate(cairo, start.x, start.y);
  if (upward) cairo_rotate(cairo, -std::numbers::pi / 2);
  cairo_scale(cairo, size / kTypesetSize, size / kTypesetSize);
}

// A clip there needs no mask.
Rect on_whole_pixels(const Rect& rect) {
  const Point corner{std::round(rect.x), std::round(rect.y)};
  return {corner.x, corner.y, std::round(rect.right()) - corner.x, std::round(rect.bottom()) - corner.y};
}

std::uint32_t premultiplied(Color color) {
  const auto part = [&](std::uint32_t value) { return (value * color.alpha + 127) / 255; };
  return part(255) << 24 | part(color.red) << 16 | part(color.green) << 8 | part(color.blue);
}

Surface image_of(const Cells& cells, std::size_t pixels_per_cell) {
  const std::size_t width = cells.columns * pixels_per_cell;
  const std::size_t height = cells.colors.size() / cells.columns * pixels_per_cell;
  Surface image = image_surface(CAIRO_FORMAT_ARGB32, static_cast<int>(width), static_cast<int>(height));
  auto* pixel = reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(image.get()));
  for (std::size_t y = 0; y < height; ++y) {
    for (const Color color :
         std::span(cells.colors).subspan(y / pixels_per_cell * cells.columns, cells.columns))
      pixel = std::fill_n(pixel, pixels_per_cell, premultiplied(color));
  }
  cairo_surface_mark_dirty(image.get());
  return image;
}

}  // namespace

Brush::Brush(cairo_surface_t* surface, const Picture& picture, PixelSize size, Typesetter& typesetter,
             ImageTools* tools)
    : owner_(cairo_create(surface)),
      cairo_(owner_.get()),
      picture_(picture),
      scale_(std::min(size.width / picture.width, size.height / picture.height)),
      reach_{-picture.width / 4, -picture.height / 4, picture.width * 1.5, picture.height * 1.5},
      typesetter_(typesetter),
      tools_(tools) {
  cairo_set_fill_rule(cairo_, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_ROUND);
}

void Brush::paint_still() {
  use(picture_.background);
  cairo_paint(cairo_);
  paint(picture_.still);
}

void Brush::paint_moving() { paint(picture_.moving); }

void Brush::paint(const Shapes& shapes) {
  for (const Shape& shape : shapes) {
    cairo_save(cairo_);
    std::visit([this](const auto& figure) { paint(figure); }, shape);
    cairo_restore(cairo_);
  }
  check_cairo(cairo_status(cairo_));
}

void Brush::paint(const Path& path) {
  const std::optional<Rect> clip =
      path.clip ? std::optional(on_whole_pixels(in_pixels(*path.clip))) : std::nullopt;
  const bool stroked = path.stroke && path.stroke->width > 0;
  const bool dashed = stroked && !path.stroke->dashes.empty();
  const bool penned = stroked && !dashed && tools_ != nullptr;
  if (clip && (path.fill || !penned)) {
    cairo_rectangle(cairo_, clip->x, clip->y, clip->width, clip->height);
    cairo_clip(cairo_);
  }
  const std::optional<Stroke> plain_stroke = dashed || penned ? std::nullopt : path.stroke;
  if (path.fill || plain_stroke) {
    for (const Polyline& line : path.lines) trace(line, path.closed, path.fill.has_value());
    cairo_set_line_cap(cairo_, CAIRO_LINE_CAP_ROUND);
    fill_and_stroke(path.fill, plain_stroke);
  }
  if (dashed) stroke_dashes(path);
  if (penned) stroke_with_pen(path, *path.stroke, clip);
}

// cairo 1.16 loses a dashed line that crosses the visible area from outside to outside.
void Brush::stroke_dashes(const Path& path) {
  const Rect visible = inset(path.clip.value_or(Rect{0, 0, picture_.width, picture_.height}), -0.25 / scale_);
  for (Polyline line : path.lines) {
    if (path.closed && !line.empty()) line.push_back(line.front());
    for (const Polyline& part : clipped(line, visible)) trace(part, false, false);
  }
  cairo_set_line_cap(cairo_, CAIRO_LINE_CAP_BUTT);
  fill_and_stroke(std::nullopt, path.stroke);
}

void Brush::stroke_with_pen(const Path& path, const Stroke& stroke, const std::optional<Rect>& clip) {
  Pen& pen = tools_->pen;
  pen.begin(stroke.width * scale_, clip);
  for (const Polyline& line : path.lines) {
    const Polyline points = in_pixels(line, path.closed);
    for (std::size_t k = 1; k < points.size(); ++k) pen.line(points[k - 1], points[k]);
    if (path.closed && !points.empty()) pen.line(points.back(), points.front());
  }
  pen.finish(Ink(cairo_get_target(cairo_), stroke.color));
}

void Brush::paint(const Box& box) {
  const Rect& rect = box.rect;
  trace({{rect.x, rect.y}, {rect.right(), rect.y}, {rect.right(), rect.bottom()}, {rect.x, rect.bottom()}},
        true, true);
  cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_MITER);
  fill_and_stroke(box.fill, box.stroke);
}

void Brush::paint(const Circles& circles) {
  constexpr double kLargestStamp = 48;
  const double radius = circles.radius * scale_;
  if (!(radius > 0)) return;
  if (tools_ == nullptr && !circles.stroke && circles.fill && circles.fill->alpha == 255)
    return stroke_dots(circles, *circles.fill);
  const std::optional<Stroke>& stroke = circles.stroke;
  const bool stamped = tools_ != nullptr && radius <= kLargestStamp && (!stroke || stroke->dashes.empty());
  const Stamps::Outline outline = [radius](cairo_t* cairo) { trace_circle(cairo, {}, radius); };
  const auto press = [&](Point center, Color color, double line_width) {
    tools_->stamps.press(Ink(cairo_get_target(cairo_), color), {.size = radius, .line_width = line_width},
                         in_pixels(center), outline);
  };
  for (const Point center : circles.centers) {
    if (!contains(reach_, center)) continue;
    if (stamped) {
      if (circles.fill) press(center, *circles.fill, 0);
      if (stroke && stroke->width > 0) press(center, stroke->color, stroke->width * scale_);
    } else {
      trace_circle(cairo_, in_pixels(center), radius);
      fill_and_stroke(circles.fill, stroke);
    }
  }
}

// In SVG and PDF, a dot takes four numbers as a stub of a line with round ends, and some thirty as a curve.
void Brush::stroke_dots(const Circles& dots, Color color) {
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

void Brush::paint(const Text& text) {
  constexpr double kCapitalHeight = 0.727;
  const double size = text.font.size * scale_;
  if (!(size > 0) || !contains(reach_, text.anchor)) return;
  const TypesetLine& typeset = typesetter_.set(text.text, text.font.weight);
  const double share_before = text.align == Align::left ? 0 : text.align == Align::center ? 0.5 : 1;
  const double back = share_before * typeset.width * size;
  const double down = kCapitalHeight / 2 * size;
  const Point anchor = in_pixels(text.anchor);
  // A baseline between two pixels would blur every letter.
  const Point start = text.upward ? Point{std::round(anchor.x + down), anchor.y + back}
                                  : Point{anchor.x - back, std::round(anchor.y + down)};
  if (tools_ != nullptr) {
    press_glyphs(Ink(cairo_get_target(cairo_), text.color), typeset, start, size, text.upward);
  } else {
    use(text.color);
    move_to_baseline(cairo_, start, size, text.upward);
    cairo_move_to(cairo_, 0, 0);
    pango_cairo_show_layout_line(cairo_, typeset.line);
    cairo_new_path(cairo_);
  }
}

// cairo's own glyph cache would round each letter to a whole pixel, which spaces small text unevenly.
void Brush::press_glyphs(const Ink& ink, const TypesetLine& typeset, Point start, double size, bool upward) {
  const double unit = size / (kTypesetSize * PANGO_SCALE);
  double advance = 0;
  for (const GSList* link = typeset.line->runs; link != nullptr; link = link->next) {
    const auto* const run = static_cast<const PangoGlyphItem*>(link->data);
    PangoFont* const font = run->item->analysis.font;
    for (const PangoGlyphInfo& info :
         std::span(run->glyphs->glyphs, static_cast<std::size_t>(run->glyphs->num_glyphs))) {
      const double along = (advance + info.geometry.x_offset) * unit;
      const double down = info.geometry.y_offset * unit;
      advance += info.geometry.width;
      const Point place =
          upward ? Point{start.x + down, start.y - along} : Point{start.x + along, start.y + down};
      const auto outline = [&](cairo_t* cairo) {
        PangoGlyphInfo alone{info.glyph, {info.geometry.width, 0, 0}, info.attr};
        int cluster = 0;
        PangoGlyphString glyphs{1, &alone, &cluster, 1};
        move_to_baseline(cairo, {}, size, upward);
        pango_cairo_glyph_string_path(cairo, font, &glyphs);
        cairo_identity_matrix(cairo);
      };
      tools_->stamps.press(ink, {font, info.glyph, size, 0, upward}, place, std::cref(outline));
    }
  }
}

void Brush::paint(const Cells& cells) {
  const Rect rect = in_pixels(cells.rect);
  if (cells.columns == 0 || cells.colors.size() < cells.columns || !(rect.width > 0 && rect.height > 0))
    return;
  // Viewers of SVG and PDF smooth an image as they enlarge it, so they get it enlarged already.
  const double cell_width = rect.width / static_cast<double>(cells.columns);
  const double cell_height = rect.height / static_cast<double>(cells.colors.size() / cells.columns);
  const double cell_size = std::min(cell_width, cell_height);
  const double enlargement = tools_ != nullptr ? 1 : std::ceil(cell_size);
  const Surface image = image_of(cells, static_cast<std::size_t>(enlargement));

  cairo_rectangle(cairo_, rect.x, rect.y, rect.width, rect.height);
  cairo_translate(cairo_, rect.x, rect.y);
  cairo_scale(cairo_, cell_width / enlargement, cell_height / enlargement);
  cairo_set_source_surface(cairo_, image.get(), 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cairo_),
                           cell_size < 1 ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
  if (tools_ != nullptr) {
    cairo_pattern_set_extend(cairo_get_source(cairo_), CAIRO_EXTEND_PAD);
    cairo_fill(cairo_);
  } else {
    cairo_new_path(cairo_);
    cairo_paint(cairo_);
  }
}

void Brush::trace(const Polyline& line, bool closed, bool filled) {
  cairo_new_sub_path(cairo_);
  for (const Point point : in_pixels(line, closed || filled)) cairo_line_to(cairo_, point.x, point.y);
  if (closed) cairo_close_path(cairo_);
}

void Brush::fill_and_stroke(const std::optional<Color>& fill, const std::optional<Stroke>& stroke) {
  if (fill) {
    use(*fill);
    cairo_fill_preserve(cairo_);
  }
  if (stroke && stroke->width > 0) {
    std::vector<double> dashes = stroke->dashes;
    for (double& length : dashes) length *= scale_;
    use(stroke->color);
    cairo_set_line_width(cairo_, stroke->width * scale_);
    cairo_set_dash(cairo_, dashes.data(), static_cast<int>(dashes.size()), 0);
    cairo_stroke_preserve(cairo_);
  }
  cairo_new_path(cairo_);
}

void Brush::use(Color color) {
  cairo_set_source_rgba(cairo_, color.red / 255.0, color.green / 255.0, color.blue / 255.0,
                        color.alpha / 255.0);
}

Polyline Brush::in_pixels(Polyline line, bool closed) const {
  if (!std::all_of(line.begin(), line.end(), [&](Point point) { return contains(reach_, point); }))
    line = confined(std::move(line), reach_, closed);
  for (Point& point : line) point = in_pixels(point);
  return line;
}

Rect Brush::in_pixels(const Rect& rect) const {
  return {rect.x * scale_, rect.y * scale_, rect.width * scale_, rect.height * scale_};
}

}  // namespace mlpviz
