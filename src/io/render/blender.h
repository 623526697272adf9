// Blends colours into an image without cairo.
#pragma once

#include <cstdint>

#include "io/render/handles.h"
#include "mlpviz/picture.h"

namespace mlpviz {

// Blends a colour straight into an image. A frame has a thousand dots, letters and lines,
// and for each cairo takes several times as long to get ready as the blending takes.
class Blender {
 public:
  Blender(cairo_surface_t* image, Color color);
  Blender(const Blender&) = delete;
  Blender& operator=(const Blender&) = delete;
  ~Blender();

  // `mask` has a byte of coverage for each pixel.
  void blend_mask(cairo_surface_t* mask, int left, int top) const;

  // `place` counts the pixels row by row, and `coverage` is of 255.
  void blend(std::size_t place, std::uint32_t coverage) const {
    // Every other channel: they lie far enough apart in a word to be multiplied at once.
    constexpr std::uint32_t kPair = 0xff00ff;
    const std::uint32_t share = (coverage * alpha_ * 258 + 0x8000) >> 16;  // of 256
    const std::uint32_t under = pixels_[place];
    const auto mixed = [&](int shift) {
      return ((color_ >> shift & kPair) * share + (under >> shift & kPair) * (256 - share) + 0x800080) &
             ~kPair;
    };
    pixels_[place] = mixed(0) >> 8 | mixed(8);
  }

 private:
  cairo_surface_t* image_;
  std::uint32_t* pixels_;
  std::uint32_t color_;
  std::uint32_t alpha_;
};

}  // namespace mlpviz
