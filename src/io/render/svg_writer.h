// Writes what the painter traces as the elements of an SVG file.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "io/render/handles.h"
#include "io/render/typesetter.h"
#include "mlpviz/picture.h"

namespace mlpviz {

// cairo's own SVG surface spends most of its time in printf. All lengths are in pixels.
class SvgWriter {
 public:
  // The current path of `cairo`, with its clip, and with its width, dashes, cap and join where there is a
  // `stroke`.
  void path(cairo_t* cairo, std::optional<Color> fill, std::optional<Color> stroke);
  // As outlines, so that a viewer needs no font.
  void text(const TypesetLine& line, Point start, double size, bool upward, Color color,
            Typesetter& typesetter);
  void image(cairo_surface_t* image, const Rect& rect);

  std::string file(PixelSize size) const;

 private:
  void add_clip(cairo_t* cairo);

  std::string definitions_;
  std::string body_;
  std::map<std::string, std::size_t> numbers_;  // of the definitions
};

// SVG's notation for the current path.
std::string path_data(cairo_t* cairo);

}  // namespace mlpviz
