// Blends colours into an image without cairo.
#pragma once

#include <cstdint>

#include "io/render/handles.h"
#include "mlpviz/picture.h"

namespace mlpviz {

// Blends a colour straight into an opaque image. A frame has a thousand dots, letters and lines,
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
    // Red and blue lie far enough apart in a word to be multiplied at once.
    constexpr std::uint32_t kRedAndBlue = 0xff00ff;
    constexpr std::uint32_t kGreen = 0x00ff00;
    const std::uint32_t share = (coverage * alpha_ * 258 + 0x8000) >> 16;  // of 256
    const std::uint32_t under = pixels_[place];
    const auto mixed = [&](std::uint32_t channels) {
      const std::uint32_t half = channels & 0x808080;
      return ((color_ & channels) * share + (under & channels) * (256 - share) + half) >> 8 & channels;
    };
    pixels_[place] = 0xff000000 | mixed(kRedAndBlue) | mixed(kGreen);
  }

 private:
  cairo_surface_t* image_;
  std::uint32_t* pixels_;
  std::uint32_t color_;
  std::uint32_t alpha_;
};

}  // namespace mlpviz
