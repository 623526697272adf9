#include "io/render/palette.h"

#include <utility>

namespace mlpviz {

void Palette::fit(std::span<const std::uint32_t> pixels, std::size_t most_colors) {
  for (const Bin& bin : bins_) bin_numbers_[key_of(bin.color)] = 0;
  bins_.clear();
  for (std::uint32_t last = 0; const std::uint32_t color : pixels) {
    std::uint32_t& number = bin_numbers_[key_of(color)];
    if (number == 0) {
      bins_.push_back({color});
      number = static_cast<std::uint32_t>(bins_.size());
    }
    Bin& bin = bins_[number - 1];
    constexpr std::uint32_t kWeightOfAnArea = 16;  // whose miss shows more than an edge's
    bin.weight += std::exchange(last, color) == color ? kWeightOfAnArea : 1;
    // Boyer and Moore's vote.
    if (bin.lead == 0) bin.color = color;
    bin.lead = bin.color == color ? bin.lead + 1 : bin.lead - 1;
  }

  // Each new colour is that of the bin with the largest sum of misses. Colours that gain little only cost
  // bits.
  constexpr std::uint64_t kLeastGain = 1100;
  colors_.clear();
  for (const Bin* worst = bins_.data(); worst != nullptr && !bins_.empty() && colors_.size() < most_colors;) {
    const std::uint32_t color = std::exchange(worst, nullptr)->color;
    std::uint64_t largest = kLeastGain;
    for (Bin& bin : bins_) {
      if (const int miss = squared_difference(bin.color, color); miss < bin.miss) {
        bin.miss = miss;
        bin.index = static_cast<std::uint8_t>(colors_.size());
      }
      const std::uint64_t gain = std::uint64_t{bin.weight} * static_cast<std::uint64_t>(bin.miss);
      if (gain <= largest) continue;
      largest = gain;
      worst = &bin;
    }
    colors_.push_back(color);
  }
}

}  // namespace mlpviz
