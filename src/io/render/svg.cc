#include "io/render/svg.h"

#include "io/render/painter.h"

namespace mlpviz {

std::string svg_of(const Picture& picture, PixelSize size) {
  // Nothing is painted on it: cairo only keeps the paths, the clips and the styles.
  const cairo_rectangle_t page{0, 0, static_cast<double>(size.width), static_cast<double>(size.height)};
  const Surface surface(cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &page));
  SvgWriter svg;
  Painter painter(surface.get(), picture, size, typesetter_of_this_thread(), nullptr, &svg);
  painter.paint_still();
  painter.paint_moving();
  return svg.file(size);
}

}  // namespace mlpviz
