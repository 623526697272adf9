// Paints a picture's shapes with cairo.
#pragma once

#include "io/render/handles.h"
#include "io/render/line_rasterizer.h"
#include "io/render/mask_cache.h"
#include "io/render/pixels.h"
#include "io/render/svg_writer.h"
#include "io/render/typesetter.h"
#include "mlpviz/picture.h"

namespace mlpviz {

// The quick ways to paint on an image.
struct ImageTools {
  LineRasterizer lines;
  MaskCache masks = {};
};

// Paints the shapes of one picture on any cairo surface whose units are pixels.
class Painter {
 public:
  // `tools` are given for an image, and left out where the shapes must stay paths. With `svg`, they go
  // there instead of onto the surface.
  Painter(cairo_surface_t* surface, const Picture& picture, PixelSize size, Typesetter& typesetter,
          ImageTools* tools = nullptr, SvgWriter* svg = nullptr);

  void paint_still();
  void paint_moving() { paint(picture_.moving); }

 private:
  void paint(const Shapes& shapes);
  void paint(const Path& path);
  void paint(const Box& box);
  void paint(const Circles& circles);
  void paint(const Text& text);
  void paint(const Cells& cells);

  void blend_glyphs(const Blender& blender, const TypesetLine& typeset, Point start, double size,
                    bool upward);
  void rasterize_stroke(const Path& path, const Stroke& stroke, const std::optional<Rect>& clip);
  void stroke_dots(const Circles& dots, Color color);
  void stroke_dashes(const Path& path);
  void trace(const Polyline& line, bool closed, bool filled);
  void fill_and_stroke(const std::optional<Color>& fill, const std::optional<Stroke>& stroke);
  void use(Color color);
  Point in_pixels(Point point) const { return {point.x * scale_, point.y * scale_}; }
  Polyline in_pixels(Polyline line, bool closed) const;
  Rect in_pixels(const Rect& rect) const;

  Cairo owner_;
  cairo_t* cairo_;
  const Picture& picture_;
  double scale_;
  Rect reach_;  // in the picture's units: nothing from beyond it shows
  Typesetter& typesetter_;
  ImageTools* tools_;
  SvgWriter* svg_;
};

}  // namespace mlpviz
