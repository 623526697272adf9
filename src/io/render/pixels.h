// An image in memory, and its size.
#pragma once

#include <cstdint>
#include <span>

namespace mlpviz {

struct PixelSize {
  int width = 0;
  int height = 0;

  bool operator==(const PixelSize&) const = default;
};

// An opaque image that someone else owns.
struct Pixels {
  PixelSize size;
  std::span<const std::uint32_t> values;  // [row][column], as 0x..RRGGBB
};

}  // namespace mlpviz
