#include <algorithm>
#include <cmath>

#include "io/render/painter.h"

namespace mlpviz {
namespace {

std::uint32_t premultiplied(Color color) {
  const auto part = [&](std::uint32_t value) { return (value * color.alpha + 127) / 255; };
  return part(255) << 24 | part(color.red) << 16 | part(color.green) << 8 | part(color.blue);
}

Surface image_of(const Cells& cells, std::size_t pixels_per_cell) {
  const std::size_t width = cells.columns * pixels_per_cell;
  const std::size_t height = cells.colors.size() / cells.columns * pixels_per_cell;
  Surface image = image_surface(CAIRO_FORMAT_ARGB32, static_cast<int>(width), static_cast<int>(height));
  auto* pixel = reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(image.get()));
  for (std::size_t y = 0; y < height; ++y) {
    for (const Color color :
         std::span(cells.colors).subspan(y / pixels_per_cell * cells.columns, cells.columns))
      pixel = std::fill_n(pixel, pixels_per_cell, premultiplied(color));
  }
  cairo_surface_mark_dirty(image.get());
  return image;
}

}  // namespace

void Painter::paint(const Cells& cells) {
  const Rect rect = in_pixels(cells.rect);
  if (cells.columns == 0 || cells.colors.size() < cells.columns || !(rect.width > 0 && rect.height > 0))
    return;
  // Viewers of SVG and PDF smooth an image as they enlarge it, so they get it enlarged already.
  const double cell_width = rect.width / static_cast<double>(cells.columns);
  const std::size_t rows = cells.colors.size() / cells.columns;
  const double cell_height = rect.height / static_cast<double>(rows);
  const double cell_size = std::min(cell_width, cell_height);
  const double enlargement = tools_ != nullptr ? 1 : std::ceil(cell_size);
  const Surface image = image_of(cells, static_cast<std::size_t>(enlargement));
  if (svg_ != nullptr) return svg_->image(image.get(), rect);

  cairo_rectangle(cairo_, rect.x, rect.y, rect.width, rect.height);
  cairo_translate(cairo_, rect.x, rect.y);
  cairo_scale(cairo_, cell_width / enlargement, cell_height / enlargement);
  cairo_set_source_surface(cairo_, image.get(), 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cairo_),
                           cell_size < 1 ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
  if (tools_ != nullptr) {
    cairo_pattern_set_extend(cairo_get_source(cairo_), CAIRO_EXTEND_PAD);
    cairo_fill(cairo_);
  } else {
    cairo_new_path(cairo_);
    cairo_paint(cairo_);
  }
}

}  // namespace mlpviz
