// Converts images into the colours that video encoders take.
#pragma once

#include <cstdint>
#include <vector>

#include "io/render/pixels.h"

namespace mlpviz {

// yuv420p has only even sizes: an odd one repeats its last row or column.
inline PixelSize evened(PixelSize size) {
  return {size.width + size.width % 2, size.height + size.height % 2};
}

// The planes of yuv420p, by BT.709 and in its limited range.
std::vector<std::uint8_t> yuv_of(const Pixels& pixels);

}  // namespace mlpviz
