#include "io/render/mask_cache.h"

#include <cmath>

namespace mlpviz {

void Stamps::press(const Ink& ink, const Key& key, Point place, const Outline& outline) {
  constexpr std::size_t kStampsKept = 4096;
  const Point near{std::round(place.x * 4) / 4, std::round(place.y * 4) / 4};
  const Point pixel{std::floor(near.x), std::floor(near.y)};
  const Point shift{near.x - pixel.x, near.y - pixel.y};

  const std::tuple name(key, shift.x, shift.y);
  auto found = stamps_.find(name);
  if (found == stamps_.end()) {
    if (stamps_.size() == kStampsKept) stamps_.clear();
    found = stamps_.emplace(name, carve(key.line_width, shift, outline)).first;
  }
  const Stamp& stamp = found->second;
  ink.press(stamp.mask.get(), static_cast<int>(pixel.x + stamp.corner.x),
            static_cast<int>(pixel.y + stamp.corner.y));
}

Stamps::Stamp Stamps::carve(double line_width, Point shift, const Outline& outline) {
  const Surface boundless(cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, nullptr));
  const Cairo ruler(cairo_create(boundless.get()));
  outline(ruler.get());
  Point low;
  Point high;
  cairo_path_extents(ruler.get(), &low.x, &low.y, &high.x, &high.y);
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
