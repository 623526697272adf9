#include "core/scene/page.h"

#include <algorithm>
#include <cmath>

#include "core/scene/line_breaks.h"

namespace mlpviz {
namespace {

constexpr double kSubtitleRow = 21;
constexpr std::size_t kMostSubtitleRows = 4;

// A narrow page has a smaller heading and smaller margins.
double heading_unit(const Page& page) {
  return page.zoom * std::clamp(page.width / page.zoom / 900, 0.75, 1.0);
}

Font title_font(const Page& page) { return {27 * heading_unit(page), Weight::bold}; }
Font subtitle_font(const Page& page) {
  return {std::max(16 * heading_unit(page), 13 * page.zoom), Weight::medium};
}

double room_beside(const Page& page, double taken) {
  return page.body().width - (taken > 0 ? taken + 24 * heading_unit(page) : 0);
}

// A long line shrinks a little before it is broken or cut.
Font shrunk(Font font, double least, const std::string& text, double room, const TextMeasure& measure) {
  font.size = std::clamp(font.size * 0.99 * room / measure.width(text, font), least, font.size);
  return font;
}

struct SubtitleRows {
  Font font;
  std::vector<std::string> rows;
};

SubtitleRows subtitle_rows_of(const std::string& text, const Page& page, double taken,
                              const TextMeasure& measure) {
  const double room = room_beside(page, taken);
  const Font font = shrunk(subtitle_font(page), 13 * page.zoom, text, room, measure);
  return {font, broken_at_dots(text, font, {room, page.body().width}, measure)};
}

}  // namespace

void Page::make_room_for(const Heading& left, const Heading& right, const TextMeasure& measure) {
  if (bare || left.subtitle.empty()) return;
  const double taken = widths_of(right, *this, measure).subtitle;
  subtitle_rows =
      std::min(subtitle_rows_of(left.subtitle, *this, taken, measure).rows.size(), kMostSubtitleRows);
}

Rect Page::body() const {
  const double unit = heading_unit(*this);
  const double margin = bare ? 18 * zoom : 40 * unit * unit / zoom;
  const double top = bare ? 14 * zoom : (104 + kSubtitleRow * static_cast<double>(subtitle_rows - 1)) * unit;
  return {margin, top, width - 2 * margin, height - top - (bare ? 12 : 16) * zoom};
}

Picture Page::blank(const Theme& theme) const {
  Picture picture{width, height, theme.background, {}, {}};
  if (theme.transparent) picture.background.alpha = 0;
  return picture;
}

Page page_for(const PictureOptions& pictures, std::size_t panels) {
  constexpr double kUsualArea = 1280 * 720;
  constexpr double kAreaOfAPanel = 240'000;
  const double aspect = static_cast<double>(pictures.width) / pictures.height;
  const double pixels = static_cast<double>(pictures.width) * pictures.height;
  const double area = std::min(std::max(pixels, kAreaOfAPanel * static_cast<double>(panels)), kUsualArea);
  // A long strip gets more area, or the heading alone would fill it.
  const double least_height = (panels > 1 ? 480 : 400) - (pictures.bare ? 100 : 0);
  const double least_width = panels > 1 ? 640 : pictures.bare ? 400 : 560;
  const double height =
      std::max({std::sqrt(area / aspect), least_height, least_width / aspect}) / pictures.text_scale;
  return {height * aspect, height, pictures.bare};
}

HeadingWidths widths_of(const Heading& heading, const Page& page, const TextMeasure& measure) {
  return {measure.width(heading.title, title_font(page)),
          measure.width(heading.subtitle, subtitle_font(page))};
}

void draw_heading(const Canvas& canvas, const Page& page, const Heading& heading, Align side,
                  const HeadingWidths& other) {
  if (page.bare) return;
  const Rect body = page.body();
  const auto draw_line = [&](const std::string& text, double y, const Font& font, Color color, double room) {
    if (text.empty()) return;
    const Point anchor{side == Align::left ? body.x : body.right(), y * heading_unit(page)};
    canvas.add(Text{canvas.fitted(text, font, room), anchor, font, color, side});
  };
  if (!heading.title.empty()) {
    const double room = room_beside(page, other.title);
    const Font font =
        shrunk(title_font(page), 0.7 * title_font(page).size, heading.title, room, canvas.measure);
    draw_line(heading.title, 39, font, canvas.theme.ink, room);
  }
  if (heading.subtitle.empty()) return;
  auto [font, rows] = subtitle_rows_of(heading.subtitle, page, other.subtitle, canvas.measure);
  rows = at_most(std::move(rows), page.subtitle_rows);
  for (std::size_t row = 0; row < rows.size(); ++row)
    draw_line(rows[row], 70 + kSubtitleRow * static_cast<double>(row), font, canvas.theme.muted,
              room_beside(page, row == 0 ? other.subtitle : 0));
}

}  // namespace mlpviz
