// A chart's frame, and the mapping from values to places.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/scene/axis.h"
#include "core/scene/canvas.h"
#include "core/scene/legend.h"

namespace mlpviz {

// Maps values to places in the picture, and back.
struct Chart {
  Rect plot;
  Axis x;
  Axis y;

  Point at(double x_value, double y_value) const {
    return {plot.x + plot.width * x.share(x_value), plot.bottom() - plot.height * y.share(y_value)};
  }
  Point value_at(Point place) const {
    return {x.value_at((place.x - plot.x) / plot.width), y.value_at((plot.bottom() - place.y) / plot.height)};
  }

  bool holds(Point place) const { return contains(inset(plot, -0.5), place); }

  // The visible pieces of a line through places, thinned out to what shows.
  std::vector<Polyline> visible(const Polyline& places) const { return clipped(thinned(places), plot); }
};

struct ChartSpec {
  std::string title;
  Axis x;
  Axis y;
  Legend legend = {};
  std::optional<ColorBar> color_bar = {};
  bool square = false;  // the plot; it is then centred in the width of its area
  bool grid = true;
  double indent = 0;  // the least room to the left of the plot, to line it up with another
};

// Draws a chart's caption, legend, frame, grid and labels within `area`, and returns where its data goes.
Chart draw_chart(const Canvas& canvas, Rect area, const ChartSpec& spec);

}  // namespace mlpviz
