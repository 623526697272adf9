// An image in memory.
#pragma once

#include <cstdint>
#include <span>

#include "mlpviz/picture.h"

namespace mlpviz {

// An image that someone else owns.
struct Pixels {
  PixelSize size;
  std::span<const std::uint32_t> values;  // [row][column], as 0xAARRGGBB with the colours times alpha
  bool opaque = true;
};

}  // namespace mlpviz
