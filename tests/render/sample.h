// A picture to render, and ways to compare images.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/render/pixels.h"
#include "mlpviz/picture.h"

namespace mlpviz::testing {

inline constexpr Color kWhite{255, 255, 255};
inline constexpr Color kBlack{0, 0, 0};
inline constexpr Color kRed{255, 0, 0};
inline constexpr Color kBlue{0, 0, 255};

// 320 by 180, with every kind of shape. `frame` moves some of them.
Picture sample_picture(int frame = 0);

struct Image {
  PixelSize size;
  std::vector<Color> colors;

  Color at(int x, int y) const {
    return colors.at(static_cast<std::size_t>(std::ptrdiff_t{y} * size.width + x));
  }
  bool operator==(const Image&) const = default;
};

Image image_from(const Pixels& pixels);
Image painted(const Picture& picture, PixelSize size);

// As libpng reads it.
Image read_png(const std::filesystem::path& path);

// The share of pixels that differ plainly from all within a pixel of them in the other image: viewers smooth
// edges, and video colours, each in their own way.
double share_unlike(const Image& first, const Image& second);

}  // namespace mlpviz::testing
