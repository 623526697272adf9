#include "io/render/mask_cache.h"

#include <cmath>

namespace mlpviz {

void MaskCache::blend(const Blender& blender, const Key& key, Point place, const Outline& outline) {
  constexpr std::size_t kMasksKept = 4096;
  const Point near{std::round(place.x * 4) / 4, std::round(place.y * 4) / 4};
  const Point pixel{std::floor(near.x), std::floor(near.y)};
  const Point shift{near.x - pixel.x, near.y - pixel.y};

  const std::tuple name(key, shift.x, shift.y);
  auto found = masks_.find(name);
  if (found == masks_.end()) {
    if (masks_.size() == kMasksKept) masks_.clear();
    found = masks_.emplace(name, rasterize(key.line_width, shift, outline)).first;
  }
  const Mask& mask = found->second;
  blender.blend_mask(mask.coverage.get(), static_cast<int>(pixel.x + mask.corner.x),
                     static_cast<int>(pixel.y + mask.corner.y));
}

MaskCache::Mask MaskCache::rasterize(double line_width, Point shift, const Outline& outline) {
  const Surface boundless(cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, nullptr));
  const Cairo measuring(cairo_create(boundless.get()));
  outline(measuring.get());
  Point low;
  Point high;
  cairo_path_extents(measuring.get(), &low.x, &low.y, &high.x, &high.y);
  const auto start = [&](double edge) { return std::floor(edge - line_width / 2); };
  const auto end = [&](double edge) { return std::ceil(edge + line_width / 2); };
  const Point corner{start(low.x + shift.x), start(low.y + shift.y)};

  Surface mask = image_surface(CAIRO_FORMAT_A8, static_cast<int>(end(high.x + shift.x) - corner.x),
                               static_cast<int>(end(high.y + shift.y) - corner.y));
  const Cairo cairo(cairo_create(mask.get()));
  cairo_translate(cairo.get(), shift.x - corner.x, shift.y - corner.y);
  cairo_set_tolerance(cairo.get(), 0.02);
  cairo_set_line_width(cairo.get(), line_width);
  outline(cairo.get());
  (line_width > 0 ? cairo_stroke : cairo_fill)(cairo.get());
  check_cairo(cairo_status(cairo.get()));
  return {std::move(mask), corner};
}

}  // namespace mlpviz
