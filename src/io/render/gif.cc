#include "io/render/gif.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "io/render/lzw.h"

namespace mlpviz {
namespace {

constexpr std::uint32_t kRgb = 0xffffff;

std::string little_endian(std::size_t value) {
  return {static_cast<char>(value), static_cast<char>(value >> 8)};
}

std::string in_blocks(std::string_view bytes) {
  constexpr std::size_t kLongest = 255;
  std::string blocks;
  for (std::size_t at = 0; at < bytes.size(); at += kLongest)
    (blocks += static_cast<char>(std::min(kLongest, bytes.size() - at))) += bytes.substr(at, kLongest);
  return blocks + '\0';
}

struct Window {
  std::size_t left = 0;
  std::size_t top = 0;
  std::size_t width = 1;
  std::size_t height = 1;
};

Window window_around(std::span<const std::uint32_t> places, std::uint32_t image_width) {
  if (places.empty()) return {};
  std::uint32_t left = image_width;
  std::uint32_t right = 0;
  for (const std::uint32_t place : places) {
    left = std::min(left, place % image_width);
    right = std::max(right, place % image_width);
  }
  const std::size_t top = places.front() / image_width;
  return {left, top, right + 1 - left, places.back() / image_width + 1 - top};
}

}  // namespace

GifEncoder::GifEncoder(PixelSize size) : size_(size) {}

std::string GifEncoder::header() const {
  const std::string without_a_palette{0x70, 0, 0};
  const std::string for_ever = "!\xff\x0bNETSCAPE2.0" + std::string{3, 1, 0, 0, 0};
  return "GIF89a" + little_endian(static_cast<std::size_t>(size_.width)) +
         little_endian(static_cast<std::size_t>(size_.height)) + without_a_palette + for_ever;
}

std::string GifEncoder::delay(double hundredths) const {
  constexpr char kStaysAndHasTransparency = 5;
  return std::string("!\xf9\x04") + kStaysAndHasTransparency +
         little_endian(static_cast<std::size_t>(std::round(hundredths))) +
         static_cast<char>(palette_.colors().size()) + '\0';
}

// The soft edge of a line may lag a little, as nobody can see. In a flat area that would leave a trail.
void GifEncoder::find_changes(const Pixels& pixels) {
  constexpr int kUnseen = 12;  // two levels in each channel
  constexpr std::size_t kAtOnce = 16;
  const std::span<const std::uint32_t> now = pixels.values;
  const bool is_first = previous_.empty();
  previous_.resize(now.size());
  shown_.resize(now.size());
  places_.clear();
  colors_.clear();
  for (std::size_t first = 0; first < now.size(); first += kAtOnce) {
    const std::size_t end = std::min(first + kAtOnce, now.size());
    if (!is_first && end - first == kAtOnce &&
        std::memcmp(&now[first], &previous_[first], kAtOnce * sizeof now[0]) == 0)
      continue;
    for (std::size_t place = first; place < end; ++place) {
      if (std::exchange(previous_[place], now[place]) == now[place] && !is_first) continue;
      const bool is_flat = place > 0 && now[place] == now[place - 1];
      if (!is_first && squared_difference(now[place], shown_[place]) <= (is_flat ? 0 : kUnseen)) continue;
      places_.push_back(static_cast<std::uint32_t>(place));
      colors_.push_back(now[place] & kRgb);
    }
  }
}

std::string GifEncoder::frame(const Pixels& pixels) {
  const bool is_first = previous_.empty();
  find_changes(pixels);
  palette_.fit(colors_, 255);
  const std::vector<std::uint32_t>& palette = palette_.colors();
  const int bits = std::max(2, static_cast<int>(std::bit_width(palette.size())));
  const auto width = static_cast<std::uint32_t>(size_.width);
  const Window window = window_around(places_, width);

  LzwEncoder lzw(bits, static_cast<std::uint8_t>(palette.size()));
  std::size_t written = 0;
  for (std::size_t k = 0; k < places_.size(); ++k) {
    const std::uint32_t place = places_[k];
    const std::uint8_t index = palette_.index_of(colors_[k]);
    if (!is_first &&
        squared_difference(colors_[k], palette[index]) >= squared_difference(colors_[k], shown_[place]))
      continue;
    shown_[place] = palette[index];
    if (is_first) previous_[place] = palette[index];  // what never moves gets a second palette
    const std::size_t at = (place / width - window.top) * window.width + place % width - window.left;
    lzw.add_transparent(at - std::exchange(written, at + 1));
    lzw.add(index);
  }
  lzw.add_transparent(window.width * window.height - written);

  std::string bytes = "," + little_endian(window.left) + little_endian(window.top) +
                      little_endian(window.width) + little_endian(window.height) +
                      static_cast<char>(0x80 + bits - 1);
  for (std::size_t index = 0; index < 1U << bits; ++index) {
    const std::uint32_t color = index < palette.size() ? palette[index] : 0;
    bytes += {static_cast<char>(color >> 16), static_cast<char>(color >> 8), static_cast<char>(color)};
  }
  return bytes + static_cast<char>(bits) + in_blocks(std::move(lzw).finish());
}

}  // namespace mlpviz
