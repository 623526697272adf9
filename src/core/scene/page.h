// A picture's size and its heading.
#pragma once

#include <string>

#include "core/scene/canvas.h"

namespace mlpviz {

// A picture's size in its own units. Every aspect gets the area of 1280 by 720, so text keeps its share of
// it.
struct Page {
  double width = 1280;
  double height = 720;
  double zoom = 1;  // above 1 the panels get more units, and so smaller text; the heading looks the same

  Rect body() const;  // below the heading, within the margins
  Picture blank(const Theme& theme) const { return {width, height, theme.background, {}, {}}; }
};

Page page_for(int pixel_width, int pixel_height, double zoom = 1);

struct Heading {
  std::string title;
  std::string subtitle;
};

// The room that the lines of a heading take.
struct HeadingWidths {
  double title = 0;
  double subtitle = 0;
};
HeadingWidths widths_of(const Heading& heading, const Page& page, const TextMeasure& measure);

// At the top left or right, leaving the room that the heading on the `other` side takes.
void draw_heading(const Canvas& canvas, const Page& page, const Heading& heading, Align side = Align::left,
                  const HeadingWidths& other = {});

}  // namespace mlpviz
