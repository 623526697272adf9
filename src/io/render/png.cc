#include "io/render/png.h"

#include <glib.h>

#include <cstring>

namespace mlpviz {
namespace {

std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

// Each pixel is stored as a whole word, so one byte past the row is overwritten.
std::uint8_t* pack_opaque(std::span<const std::uint32_t> row, std::uint8_t* out) {
#pragma GCC unroll 8
  for (const std::uint32_t pixel : row) {
    const std::uint32_t red_green_blue = GUINT32_TO_BE(pixel << 8);
    std::memcpy(out, &red_green_blue, sizeof red_green_blue);
    out += 3;
  }
  return out;
}

// PNG's colours are not multiplied by alpha.
std::uint8_t* pack_with_alpha(std::span<const std::uint32_t> row, std::uint8_t* out) {
  for (const std::uint32_t pixel : row) {
    const std::uint32_t alpha = pixel >> 24;
    for (const int shift : {16, 8, 0}) {
      const std::uint32_t channel = pixel >> shift & 255;
      *out++ = static_cast<std::uint8_t>(alpha % 255 == 0 ? channel : (channel * 255 + alpha / 2) / alpha);
    }
    *out++ = static_cast<std::uint8_t>(alpha);
  }
  return out;
}

}  // namespace

const std::string& PngEncoder::encode(const Pixels& pixels) {
  const std::string eight_bit_rgb_or_rgba{8, pixels.opaque ? '\2' : '\6', 0, 0, 0};
  file_ = "\x89PNG\r\n\x1a\n";
  add_chunk("IHDR", big_endian(static_cast<std::size_t>(pixels.size.width)) +
                        big_endian(static_cast<std::size_t>(pixels.size.height)) + eight_bit_rgb_or_rgba);
  add_chunk("IDAT", compress(pixels));
  add_chunk("IEND", "");
  return file_;
}

std::string_view PngEncoder::compress(const Pixels& pixels) {
  constexpr std::size_t kRowsAtOnce = 128;  // they stay in the cache until they are compressed
  // Flat colours and thin lines compress a sixth better as they are than after any of PNG's filters.
  constexpr std::uint8_t kNoFilter = 0;
  const auto width = static_cast<std::size_t>(pixels.size.width);
  band_.resize(kRowsAtOnce * (1 + 4 * width));
  deflater_.begin();
  for (std::span rest = pixels.values; !rest.empty();) {
    std::uint8_t* end = band_.data();
    for (std::size_t row = 0; row < kRowsAtOnce && !rest.empty(); ++row, rest = rest.subspan(width)) {
      *end++ = kNoFilter;
      end = (pixels.opaque ? pack_opaque : pack_with_alpha)(rest.first(width), end);
    }
    deflater_.append({band_.data(), end});
  }
  return deflater_.finish();
}

void PngEncoder::add_chunk(std::string_view type, std::string_view content) {
  file_ += big_endian(content.size());
  const std::size_t checked_from = file_.size();
  file_.append(type).append(content);
  file_ += big_endian(crc32_of(std::string_view(file_).substr(checked_from)));
}

}  // namespace mlpviz
