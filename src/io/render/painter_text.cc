#include <cmath>
#include <numbers>

#include "core/scene/geometry.h"
#include "io/render/painter.h"

namespace mlpviz {
namespace {

void move_to_baseline(cairo_t* cairo, Point start, double size, bool upward) {
  cairo_translate(cairo, start.x, start.y);
  if (upward) cairo_rotate(cairo, -std::numbers::pi / 2);
  cairo_scale(cairo, size / kTypesetSize, size / kTypesetSize);
}

}  // namespace

void Painter::paint(const Text& text) {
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
    blend_glyphs(Blender(cairo_get_target(cairo_), text.color), typeset, start, size, text.upward);
  } else if (svg_ != nullptr) {
    svg_->text(typeset, start, size, text.upward, text.color, typesetter_);
  } else {
    use(text.color);
    move_to_baseline(cairo_, start, size, text.upward);
    cairo_move_to(cairo_, 0, 0);
    pango_cairo_show_layout_line(cairo_, typeset.line);
    cairo_new_path(cairo_);
  }
}

// cairo's own glyph cache would round each letter to a whole pixel, which spaces small text unevenly.
void Painter::blend_glyphs(const Blender& blender, const TypesetLine& typeset, Point start, double size,
                           bool upward) {
  const double unit = size / (kTypesetSize * PANGO_SCALE);
  for_each_glyph(typeset, [&](PangoFont* font, const PangoGlyphInfo& glyph, Point offset) {
    const double along = offset.x * unit;
    const double down = offset.y * unit;
    const Point place =
        upward ? Point{start.x + down, start.y - along} : Point{start.x + along, start.y + down};
    const auto outline = [&](cairo_t* cairo) {
      move_to_baseline(cairo, {}, size, upward);
      trace_glyph(cairo, font, glyph);
      cairo_identity_matrix(cairo);
    };
    tools_->masks.blend(blender, {font, glyph.glyph, size, 0, upward}, place, std::cref(outline));
  });
}

}  // namespace mlpviz
