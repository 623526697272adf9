#include "io/render/blender.h"

#include <algorithm>

namespace mlpviz {

Blender::Blender(cairo_surface_t* image, Color color)
    : image_(image),
      pixels_(reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(image))),
      color_(0xff000000 | std::uint32_t{color.red} << 16 | std::uint32_t{color.green} << 8 | color.blue),
      alpha_(color.alpha) {
  cairo_surface_flush(image);
}

Blender::~Blender() { cairo_surface_mark_dirty(image_); }

void Blender::blend_mask(cairo_surface_t* mask, int left, int top) const {
  const std::uint8_t* const coverage = cairo_image_surface_get_data(mask);
  const std::ptrdiff_t stride = cairo_image_surface_get_stride(mask);
  const int width = cairo_image_surface_get_width(image_);
  const int right = std::min(width, left + cairo_image_surface_get_width(mask));
  const int bottom =
      std::min(cairo_image_surface_get_height(image_), top + cairo_image_surface_get_height(mask));
  for (std::ptrdiff_t y = std::max(0, top); y < bottom; ++y) {
    for (int x = std::max(0, left); x < right; ++x) {
      if (const std::uint8_t covered = coverage[(y - top) * stride + x - left])
        blend(static_cast<std::size_t>(y * width + x), covered);
    }
  }
}

}  // namespace mlpviz
