// Captions, legends and colour bars.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/scene/axis.h"
#include "core/scene/canvas.h"

namespace mlpviz {

// A line, a mark or both, and their meaning.
struct LegendEntry {
  std::string label;
  std::optional<Stroke> line = {};
  std::optional<Mark> mark = {};
};
using Legend = std::vector<LegendEntry>;

// The panels of a race leave the caption that they have alike to the frame. It takes the first title drawn.
struct SharedCaption {
  std::string title;
  Legend legend;
};

// A panel's title, with the legend to its right or, if that is too narrow, in rows below it.
// Returns what is left of `area`.
Rect draw_caption(const Canvas& canvas, const Rect& area, const std::string& title,
                  const Legend& legend = {});

double widest_label(const Canvas& canvas, const std::vector<Tick>& ticks);

// Equal bands of colour, from the low end of the axis upward.
struct ColorBar {
  Axis axis;
  std::vector<Color> colors;
};

// The room that the bar and its labels take beside a plot.
double color_bar_width(const Canvas& canvas, const ColorBar& bar);
void draw_color_bar(const Canvas& canvas, const Rect& plot, const ColorBar& bar);

}  // namespace mlpviz
