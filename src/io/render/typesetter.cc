#include "io/render/typesetter.h"

#include <algorithm>

#include "io/render/svg_writer.h"
#include "io/render/text_measure.h"

namespace mlpviz {
namespace {

std::string printable(std::string_view text) {
  std::string line(text);
  std::replace_if(line.begin(), line.end(), [](char byte) { return g_ascii_iscntrl(byte); }, ' ');
  return Handle<char, g_free>(g_utf8_make_valid(line.c_str(), -1)).get();
}

// Digits of one width keep a counting number from trembling. The feature would widen punctuation too.
Handle<PangoAttrList, pango_attr_list_unref> tabular_digits(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789";
  Handle<PangoAttrList, pango_attr_list_unref> attributes(pango_attr_list_new());
  for (std::size_t start = text.find_first_of(kDigits); start < text.size();) {
    const std::size_t end = std::min(text.find_first_not_of(kDigits, start), text.size());
    PangoAttribute* const feature = pango_attr_font_features_new("tnum");
    feature->start_index = static_cast<guint>(start);
    feature->end_index = static_cast<guint>(end);
    pango_attr_list_insert(attributes.get(), feature);
    start = text.find_first_of(kDigits, end);
  }
  return attributes;
}

class TypesetMeasure : public TextMeasure {
 public:
  double width(std::string_view text, const Font& font) const override {
    return typesetter_of_this_thread().set(text, font.weight).width * font.size;
  }
};

}  // namespace

Typesetter::Typesetter()
    : fonts_(pango_cairo_font_map_new()), context_(pango_font_map_create_context(fonts_.get())) {
  // Hinting would move text between sizes and formats, and the locale would choose other glyphs.
  const Handle<cairo_font_options_t, cairo_font_options_destroy> options(cairo_font_options_create());
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(context_.get(), options.get());
  pango_context_set_round_glyph_positions(context_.get(), FALSE);
  pango_context_set_language(context_.get(), pango_language_from_string("en"));
}

const TypesetLine& Typesetter::set(std::string_view text, Weight weight) {
  constexpr std::size_t kLinesKept = 1024;  // every frame brings new numbers
  auto& lines = lines_[weight];
  std::string key(text);
  if (const auto found = lines.find(key); found != lines.end()) return found->second;
  if (lines.size() == kLinesKept) lines.clear();
  return lines.emplace(std::move(key), shape(text, weight)).first->second;
}

void trace_glyph(cairo_t* cairo, PangoFont* font, const PangoGlyphInfo& glyph) {
  PangoGlyphInfo alone{glyph.glyph, {glyph.geometry.width, 0, 0}, glyph.attr};
  int cluster = 0;
  PangoGlyphString glyphs{1, &alone, &cluster, 1};
  pango_cairo_glyph_string_path(cairo, font, &glyphs);
}

const std::string& Typesetter::outline_of(PangoFont* font, const PangoGlyphInfo& glyph) {
  Outlines& outlines = outlines_[font];
  if (!outlines.font) outlines.font.reset(g_object_ref(font));
  const auto [outline, is_new] = outlines.of_glyphs.try_emplace(glyph.glyph);
  if (is_new) {
    const Surface boundless(cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, nullptr));
    const Cairo cairo(cairo_create(boundless.get()));
    trace_glyph(cairo.get(), font, glyph);
    outline->second = path_data(cairo.get());
  }
  return outline->second;
}

TypesetLine Typesetter::shape(std::string_view text, Weight weight) const {
  const Handle<PangoFontDescription, pango_font_description_free> font(pango_font_description_new());
  pango_font_description_set_family_static(font.get(), "Inter,sans-serif");
  pango_font_description_set_weight(font.get(), static_cast<PangoWeight>(weight));
  pango_font_description_set_absolute_size(font.get(), kTypesetSize * PANGO_SCALE);

  const std::string clean = printable(text);
  Handle<PangoLayout> layout(pango_layout_new(context_.get()));
  pango_layout_set_font_description(layout.get(), font.get());
  pango_layout_set_single_paragraph_mode(layout.get(), TRUE);
  pango_layout_set_attributes(layout.get(), tabular_digits(clean).get());
  pango_layout_set_text(layout.get(), clean.c_str(), -1);

  PangoLayoutLine* const line = pango_layout_get_line_readonly(layout.get(), 0);
  double width = 0;
  for (const GSList* run = line->runs; run != nullptr; run = run->next)
    width += pango_glyph_string_get_width(static_cast<PangoGlyphItem*>(run->data)->glyphs);
  return {std::move(layout), line, width / (kTypesetSize * PANGO_SCALE)};
}

Typesetter& typesetter_of_this_thread() {
  thread_local Typesetter typesetter;
  return typesetter;
}

void require_font() {
  const TypesetLine& line = typesetter_of_this_thread().set("epoch 0", Weight::medium);
  if (pango_layout_get_unknown_glyphs_count(line.layout.get()) > 0) {
    fail_output(
        "pictures need a font, and none with Latin letters is installed. On Debian: apt install fonts-inter. "
        "Training alone needs none: --frames none");
  }
}

const TextMeasure& text_measure() {
  static const TypesetMeasure measure;
  return measure;
}

}  // namespace mlpviz
