#include "io/render/svg_writer.h"

#include <array>
#include <charconv>
#include <cmath>

#include "io/files/glib_text.h"

namespace mlpviz {
namespace {

// To a hundredth, after a blank.
void add_number(std::string& text, double value) {
  const std::int64_t hundredths = std::llrint(100 * value);
  const std::int64_t size = std::abs(hundredths);
  std::array<char, 28> digits{' ', '-'};
  char* end = std::to_chars(&digits[hundredths < 0 ? 2 : 1], &digits[24], size / 100).ptr;
  if (size % 100 != 0) {
    *end++ = '.';
    *end++ = static_cast<char>('0' + size / 10 % 10);
    if (size % 10 != 0) *end++ = static_cast<char>('0' + size % 10);
  }
  text.append(digits.data(), end);
}

std::string numbers_text(std::span<const double> values) {
  std::string text;
  for (const double value : values) add_number(text, value);
  return text.substr(1);
}

std::string number_text(double value) { return numbers_text({&value, 1}); }

std::string paint_text(std::string_view part, std::optional<Color> color) {
  if (!color) return fmt::format(R"( {}="none")", part);
  std::string text = fmt::format(R"( {}="#{:02x}{:02x}{:02x}")", part, color->red, color->green, color->blue);
  if (color->alpha < 255) text += fmt::format(R"( {}-opacity="{:.3f}")", part, color->alpha / 255.0);
  return text;
}

std::string rect_text(const Rect& rect) {
  return fmt::format(R"(x="{}" y="{}" width="{}" height="{}")", number_text(rect.x), number_text(rect.y),
                     number_text(rect.width), number_text(rect.height));
}

std::string stroke_style(cairo_t* cairo) {
  std::string text = fmt::format(R"( stroke-width="{}")", number_text(cairo_get_line_width(cairo)));
  if (cairo_get_line_cap(cairo) == CAIRO_LINE_CAP_ROUND) text += R"( stroke-linecap="round")";
  if (cairo_get_line_join(cairo) == CAIRO_LINE_JOIN_ROUND) text += R"( stroke-linejoin="round")";
  std::vector<double> dashes(static_cast<std::size_t>(cairo_get_dash_count(cairo)));
  cairo_get_dash(cairo, dashes.data(), nullptr);
  return dashes.empty() ? text : text + fmt::format(R"( stroke-dasharray="{}")", numbers_text(dashes));
}

}  // namespace

std::string path_data(cairo_t* cairo) {
  const Handle<cairo_path_t, cairo_path_destroy> path(cairo_copy_path(cairo));
  check_cairo(path->status);
  std::string data;
  for (int at = 0; at < path->num_data; at += path->data[at].header.length) {
    const auto header = path->data[at].header;
    // cairo moves back to the start after closing a path.
    if (header.type == CAIRO_PATH_MOVE_TO && at + header.length == path->num_data) break;
    data += "MLCZ"[header.type];
    for (int k = 1; k < header.length; ++k) {
      add_number(data, path->data[at + k].point.x);
      add_number(data, path->data[at + k].point.y);
    }
  }
  return data;
}

void SvgWriter::path(cairo_t* cairo, std::optional<Color> fill, std::optional<Color> stroke) {
  const std::string data = path_data(cairo);
  if (data.empty() || (!fill && !stroke)) return;
  body_ += "<path" + paint_text("fill", fill);
  if (fill) body_ += R"( fill-rule="evenodd")";
  if (stroke) body_ += paint_text("stroke", stroke) + stroke_style(cairo);
  add_clip(cairo);
  body_.append(R"( d=")").append(data).append("\"/>\n");
}

void SvgWriter::add_clip(cairo_t* cairo) {
  cairo_rectangle_t page;
  cairo_recording_surface_get_extents(cairo_get_target(cairo), &page);
  Point low;
  Point high;
  cairo_clip_extents(cairo, &low.x, &low.y, &high.x, &high.y);
  if (low == Point() && high == Point{page.width, page.height}) return;
  const auto [clip, is_new] =
      numbers_.try_emplace(rect_text({low.x, low.y, high.x - low.x, high.y - low.y}), numbers_.size());
  if (is_new)
    definitions_ += fmt::format("<clipPath id=\"d{}\"><rect {}/></clipPath>\n", clip->second, clip->first);
  body_ += fmt::format(R"*( clip-path="url(#d{})")*", clip->second);
}

void SvgWriter::text(const TypesetLine& line, Point start, double size, bool upward, Color color,
                     Typesetter& typesetter) {
  body_ += fmt::format(R"*(<g transform="translate({}){} scale({:.6f})"{}>)*",
                       numbers_text(std::array{start.x, start.y}), upward ? " rotate(-90)" : "",
                       size / kTypesetSize, paint_text("fill", color));
  for_each_glyph(line, [&](PangoFont* font, const PangoGlyphInfo& glyph, Point place) {
    const std::string& outline = typesetter.outline_of(font, glyph);
    if (outline.empty()) return;
    const auto [defined, is_new] = numbers_.try_emplace(outline, numbers_.size());
    if (is_new) definitions_ += fmt::format("<path id=\"d{}\" d=\"{}\"/>\n", defined->second, outline);
    body_ += fmt::format(R"(<use xlink:href="#d{}" x="{}" y="{}"/>)", defined->second,
                         number_text(place.x / PANGO_SCALE), number_text(place.y / PANGO_SCALE));
  });
  body_ += "</g>\n";
}

void SvgWriter::image(cairo_surface_t* image, const Rect& rect) {
  std::string png;
  check_cairo(cairo_surface_write_to_png_stream(image, append_to_string, &png));
  body_ += fmt::format("<image {} preserveAspectRatio=\"none\" xlink:href=\"data:image/png;base64,{}\"/>\n",
                       rect_text(rect), base64(png));
}

std::string SvgWriter::file(PixelSize size) const {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{0}px" height="{1}px" viewBox="0 0 {0} {1}" version="1.1">
<defs>
{2}</defs>
{3}</svg>
)",
                     size.width, size.height, definitions_, body_);
}

}  // namespace mlpviz
