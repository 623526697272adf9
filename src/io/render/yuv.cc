#include "io/render/yuv.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace mlpviz {
namespace {

// The weights of red, green and blue, in units of 2^-16, and the value for black.
struct Channel {
  std::array<int, 3> weights;
  int black;

  template <class... Colors>
  std::uint8_t mean_of(Colors... colors) const {
    constexpr int kUnit = sizeof...(colors) << 16;
    const auto sum = [&](int shift) { return (static_cast<int>(colors >> shift & 255) + ...); };
    const int weighted = weights[0] * sum(16) + weights[1] * sum(8) + weights[2] * sum(0);
    return static_cast<std::uint8_t>(static_cast<unsigned>(weighted + black * kUnit + kUnit / 2) / kUnit);
  }
};
constexpr Channel kLuma{{11966, 40254, 4064}, 16};
constexpr Channel kBlueChroma{{-6596, -22188, 28784}, 128};
constexpr Channel kRedChroma{{28784, -26145, -2639}, 128};

}  // namespace

std::vector<std::uint8_t> yuv_of(const Pixels& pixels) {
  constexpr std::size_t kAtOnce = 8;
  const auto columns = static_cast<std::size_t>(pixels.size.width);
  const auto rows = static_cast<std::size_t>(pixels.size.height);
  const auto width = static_cast<std::size_t>(evened(pixels.size).width);
  const std::size_t area = width * static_cast<std::size_t>(evened(pixels.size).height);
  std::vector<std::uint8_t> planes(area + area / 2);
  for (std::size_t y = 0; y < rows; y += 2) {
    const std::array lines{&pixels.values[y * columns], &pixels.values[std::min(y + 1, rows - 1) * columns]};
    std::uint8_t* const luma = &planes[y * width];
    std::uint8_t* const blue = &planes[area + y * width / 4];
    std::uint8_t* const red = blue + area / 4;
    // Most of a picture is flat, and repeats what lies left of it.
    const auto repeats = [&](std::size_t x) {
      const auto is_like_its_left = [&](const std::uint32_t* line) {
        return std::memcmp(line + x, line + x - kAtOnce, kAtOnce * sizeof *line) == 0;
      };
      return x % kAtOnce == 0 && x > 0 && x + kAtOnce <= columns &&
             std::ranges::all_of(lines, is_like_its_left);
    };
    for (std::size_t x = 0; x < columns;) {
      if (repeats(x)) {
        for (std::uint8_t* const to : {luma + x, luma + width + x}) std::memcpy(to, to - kAtOnce, kAtOnce);
        for (std::uint8_t* const to : {blue + x / 2, red + x / 2})
          std::memcpy(to, to - kAtOnce / 2, kAtOnce / 2);
        x += kAtOnce;
        continue;
      }
      const std::size_t next = std::min(x + 1, columns - 1);
      const std::array square{lines[0][x], lines[0][next], lines[1][x], lines[1][next]};
      luma[x] = kLuma.mean_of(square[0]);
      luma[x + 1] = kLuma.mean_of(square[1]);
      luma[width + x] = kLuma.mean_of(square[2]);
      luma[width + x + 1] = kLuma.mean_of(square[3]);
      blue[x / 2] = kBlueChroma.mean_of(square[0], square[1], square[2], square[3]);
      red[x / 2] = kRedChroma.mean_of(square[0], square[1], square[2], square[3]);
      x += 2;
    }
  }
  return planes;
}

}  // namespace mlpviz
