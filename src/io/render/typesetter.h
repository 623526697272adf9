// Sets text with Pango.
#pragma once

#include <pango/pangocairo.h>

#include <map>
#include <span>
#include <string>
#include <unordered_map>

#include "io/render/handles.h"
#include "mlpviz/picture.h"

namespace mlpviz {

// Without hinting a text has the same shape at every size, so it is set once, at this one.
inline constexpr double kTypesetSize = 128;

struct TypesetLine {
  Handle<PangoLayout> layout;
  PangoLayoutLine* line = nullptr;  // the layout's only one
  double width = 0;                 // in font sizes
};

// Calls `visit(font, glyph, place)`, with the place in Pango's units from the start of the baseline.
template <class Visit>
void for_each_glyph(const TypesetLine& typeset, Visit visit) {
  double advance = 0;
  for (const GSList* link = typeset.line->runs; link != nullptr; link = link->next) {
    const auto* const run = static_cast<const PangoGlyphItem*>(link->data);
    for (const PangoGlyphInfo& glyph :
         std::span(run->glyphs->glyphs, static_cast<std::size_t>(run->glyphs->num_glyphs))) {
      visit(run->item->analysis.font, glyph,
            Point{advance + glyph.geometry.x_offset, static_cast<double>(glyph.geometry.y_offset)});
      advance += glyph.geometry.width;
    }
  }
}

void trace_glyph(cairo_t* cairo, PangoFont* font, const PangoGlyphInfo& glyph);

// Turns texts into glyphs and remembers them. Pango's objects bear one thread at a time.
class Typesetter {
 public:
  Typesetter();

  // Valid until the next call.
  const TypesetLine& set(std::string_view text, Weight weight);

  // In SVG's notation.
  const std::string& outline_of(PangoFont* font, const PangoGlyphInfo& glyph);

 private:
  struct Outlines {
    Handle<PangoFont> font;  // so that no other takes its address
    std::map<PangoGlyph, std::string> of_glyphs;
  };

  TypesetLine shape(std::string_view text, Weight weight) const;

  Handle<PangoFontMap> fonts_;
  Handle<PangoContext> context_;
  std::map<Weight, std::unordered_map<std::string, TypesetLine>> lines_;
  std::map<PangoFont*, Outlines> outlines_;
};

Typesetter& typesetter_of_this_thread();

}  // namespace mlpviz
