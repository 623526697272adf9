// A picture's size and its heading.
#pragma once

#include <string>

#include "core/scene/canvas.h"

namespace mlpviz {

struct Heading {
  std::string title;
  std::string subtitle;
};

// A picture's size in its own units. The fewer they are, the larger is its text.
struct Page {
  double width = 1280;
  double height = 720;
  bool bare = false;  // without a heading
  double zoom = 1;    // above 1 the panels get more units, and so smaller text; the heading looks the same
  std::size_t subtitle_rows = 1;

  Page zoomed(double factor) const {
    return {width * factor, height * factor, bare, zoom * factor, subtitle_rows};
  }

  // For a subtitle that would not fit beside that of the heading on the right.
  void make_room_for(const Heading& left, const Heading& right, const TextMeasure& measure);

  Rect body() const;  // below the heading, within the margins
  Picture blank(const Theme& theme) const;
};

// Every aspect gets the area of 1280 by 720, so that text keeps its share of it. But a small picture with
// few panels does not need so much, and gets larger text instead.
Page page_for(const PictureOptions& pictures, std::size_t panels = 4);

// The room that the lines of a heading take.
struct HeadingWidths {
  double title = 0;
  double subtitle = 0;
};

HeadingWidths widths_of(const Heading& heading, const Page& page, const TextMeasure& measure);

// At the top left or right, leaving the room that the heading on the `other` side takes. A bare page gets
// none.
void draw_heading(const Canvas& canvas, const Page& page, const Heading& heading, Align side = Align::left,
                  const HeadingWidths& other = {});

}  // namespace mlpviz
