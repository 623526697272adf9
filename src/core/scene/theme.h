// The sets of colours: light, dark and for print.
#pragma once

#include <array>
#include <vector>

#include "mlpviz/picture.h"
#include "mlpviz/picture_options.h"

namespace mlpviz {

// From `from` at share 0 to `to` at share 1.
Color mixed(Color from, Color to, double share);

// A dark or a light colour, for text on `fill`.
Color legible_on(Color fill);

struct Theme {
  Color background;
  Color ink;
  Color muted;  // secondary text
  Color faint;  // frames of charts, and what is yet to come
  Color grid;
  Color positive;  // weights
  Color negative;
  Color output;                      // the output neuron
  std::vector<Color> neuron_colors;  // the neurons of one hidden layer
  std::vector<Color> series_colors;  // classes, patterns and curves
  std::array<Color, 3> ramp_colors;  // small, middling and large values
  bool greyscale = false;            // dashes and markers must do the work of hues
  bool transparent = false;          // the page is not painted; tints still suit the background

  // These repeat after a dozen or so.
  Color neuron(std::size_t index) const { return neuron_colors[index % neuron_colors.size()]; }
  Color series(std::size_t index) const { return series_colors[index % series_colors.size()]; }

  // An opaque, paler form of `color`: the background at strength 0.
  Color tint(Color color, double strength) const { return mixed(background, color, strength); }

  // For a share from 0 to 1.
  Color ramp(double share) const;

  // For the line at `index` among several. In greyscale each has its own dashes.
  Stroke line(Color color, std::size_t index, double width) const;

  // The colour for a weight's sign; in greyscale a negative weight is dashed.
  Stroke weight(double value, double width, double strength = 1) const;
};

const Theme& light_theme();
const Theme& dark_theme();
const Theme& print_theme();
Theme theme_for(const PictureOptions& pictures);

}  // namespace mlpviz
