#include "io/render/svg.h"

#include <cairo-svg.h>

#include <map>

#include "io/render/painter.h"

namespace mlpviz {
namespace {

// cairo numbers surfaces and images by a counter of the whole process; this counts within the file.
std::string renumbered(std::string_view svg, std::string_view kind) {
  std::map<std::string_view, std::size_t> numbers;
  std::string result;
  result.reserve(svg.size());
  std::size_t copied = 0;
  for (std::size_t at = svg.find(kind); at != std::string_view::npos; at = svg.find(kind, at + 1)) {
    const std::size_t start = at + kind.size();
    const std::size_t end = svg.find_first_not_of("0123456789", start);
    if (end == start || (svg[at - 1] != '"' && svg[at - 1] != '#')) continue;
    const std::size_t number = numbers.emplace(svg.substr(start, end - start), numbers.size()).first->second;
    result.append(svg.substr(copied, start - copied)).append(std::to_string(number));
    copied = end;
  }
  result.append(svg.substr(copied));
  return result;
}

}  // namespace

std::string svg_of(const Picture& picture, PixelSize size) {
  std::string svg;
  const Surface surface(cairo_svg_surface_create_for_stream(append_to_string, &svg, size.width, size.height));
  cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PX);
  Painter painter(surface.get(), picture, size, typesetter_of_this_thread());
  painter.paint_still();
  painter.paint_moving();
  cairo_surface_finish(surface.get());
  check_cairo(cairo_surface_status(surface.get()));
  // The first two are the names of cairo 1.16, and the last that of 1.18.
  for (const std::string_view kind : {"surface", "image", "source-"}) svg = renumbered(svg, kind);
  return svg;
}

}  // namespace mlpviz
