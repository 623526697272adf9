// A cache of small figures that are painted many times.
#pragma once

#include <functional>
#include <map>

#include "io/render/blender.h"
#include "mlpviz/picture.h"

namespace mlpviz {

// Small figures that come again and again, glyphs and dots, are traced once for each quarter-pixel
// position and then only blended into the image.
class MaskCache {
 public:
  struct Key {
    const void* font = nullptr;  // none for a circle
    std::uint32_t glyph = 0;
    double size = 0;
    double line_width = 0;  // 0 for a filled figure
    bool upward = false;

    auto operator<=>(const Key&) const = default;  // NOLINT(modernize-use-nullptr): it has no pointer
  };

  // Makes the figure's path around the origin, in pixels.
  using Outline = std::function<void(cairo_t*)>;

  void blend(const Blender& blender, const Key& key, Point place, const Outline& outline);

 private:
  struct Mask {
    Surface coverage;
    Point corner;
  };
  static Mask rasterize(double line_width, Point shift, const Outline& outline);

  std::map<std::tuple<Key, double, double>, Mask> masks_;
};

}  // namespace mlpviz
