// An image in memory.
#pragma once

#include <cstdint>
#include <span>

#include "mlpviz/picture.h"

namespace mlpviz {

// An opaque image that someone else owns.
struct Pixels {
  PixelSize size;
  std::span<const std::uint32_t> values;  // [row][column], as 0x..RRGGBB
};

}  // namespace mlpviz
