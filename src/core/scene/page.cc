#include "core/scene/page.h"

#include <algorithm>
#include <cmath>

namespace mlpviz {
namespace {

constexpr double kPageMargin = 40;

Font title_font(const Page& page) { return {27 * page.zoom, Weight::bold}; }
Font subtitle_font(const Page& page) { return {16 * page.zoom, Weight::medium}; }

}  // namespace

Rect Page::body() const {
  return {kPageMargin * zoom, 104 * zoom, width - 2 * kPageMargin * zoom, height - (104 + 16) * zoom};
}

Page page_for(int pixel_width, int pixel_height, double zoom) {
  const double aspect = static_cast<double>(pixel_width) / pixel_height;
  // A long strip gets more area, or the heading alone would fill it.
  const double height = zoom * std::max({std::sqrt(1280.0 * 720 / aspect), 480.0, 640 / aspect});
  return {height * aspect, height, zoom};
}

HeadingWidths widths_of(const Heading& heading, const Page& page, const TextMeasure& measure) {
  return {measure.width(heading.title, title_font(page)),
          measure.width(heading.subtitle, subtitle_font(page))};
}

void draw_heading(const Canvas& canvas, const Page& page, const Heading& heading, Align side,
                  const HeadingWidths& other) {
  const Rect body = page.body();
  const auto draw_line = [&](const std::string& text, double y, Font font, Color color, double taken) {
    if (text.empty()) return;
    const double room = body.width - (taken > 0 ? taken + 28 * page.zoom : 0);
    // A long line shrinks a little before it is cut.
    font.size *= std::clamp(0.99 * room / canvas.measure.width(text, font), 0.78, 1.0);
    canvas.add(Text{canvas.fitted(text, font, room),
                    {side == Align::left ? body.x : body.right(), y * page.zoom},
                    font,
                    color,
                    side});
  };
  draw_line(heading.title, 39, title_font(page), canvas.theme.ink, other.title);
  draw_line(heading.subtitle, 70, subtitle_font(page), canvas.theme.muted, other.subtitle);
}

}  // namespace mlpviz
