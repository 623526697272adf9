// Chooses a few colours that stand for many.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace mlpviz {

// Colours are 0xRRGGBB.
inline int squared_difference(std::uint32_t one, std::uint32_t other) {
  const auto square = [&](int shift) {
    const int difference = static_cast<int>(one >> shift & 255) - static_cast<int>(other >> shift & 255);
    return difference * difference;
  };
  return square(16) + square(8) + square(0);
}

// Flat areas keep their exact colours, and the soft edges of lines and letters get near ones.
class Palette {
 public:
  void fit(std::span<const std::uint32_t> pixels, std::size_t most_colors);

  const std::vector<std::uint32_t>& colors() const { return colors_; }
  // Of one of those pixels.
  std::uint8_t index_of(std::uint32_t color) const { return bins_[bin_numbers_[key_of(color)] - 1].index; }

 private:
  // Colours that agree in the six highest bits of each channel.
  struct Bin {
    std::uint32_t color;  // that of the majority, if there is one
    std::uint32_t lead = 0;
    std::uint32_t weight = 0;
    int miss = 1 << 20;  // the squared difference from the nearest in the palette
    std::uint8_t index = 0;
  };

  static std::size_t key_of(std::uint32_t color) {
    return (color >> 6 & 0x3f000) | (color >> 4 & 0xfc0) | (color >> 2 & 0x3f);
  }

  std::vector<std::uint32_t> bin_numbers_ = std::vector<std::uint32_t>(1 << 18);  // by key, from 1
  std::vector<Bin> bins_;
  std::vector<std::uint32_t> colors_;
};

}  // namespace mlpviz
