#include "render/png.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "base/deflate.h"

namespace mlpviz {
namespace {

std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

std::string png_chunk(const char* type, const std::string& content) {
  const std::string checked = type + content;
  return big_endian(content.size()) + checked + big_endian(crc32_of(checked));
}

// PNG's Up filter: each byte less the one above it. In a chart nearly all of these are zero.
void filter_row(const std::uint32_t* row, const std::uint32_t* above, std::size_t width, std::uint8_t* out) {
  constexpr std::size_t kStretch = 8;
  constexpr std::uint8_t kUp = 2;
  *out++ = kUp;
  std::memset(out, 0, 3 * width);
  for (std::size_t start = 0; start < width; start += kStretch) {
    const std::size_t end = std::min(start + kStretch, width);
    if (end - start == kStretch && std::memcmp(row + start, above + start, kStretch * sizeof *row) == 0)
      continue;
    for (std::size_t x = start; x < end; ++x) {
      out[3 * x] = static_cast<std::uint8_t>((row[x] >> 16) - (above[x] >> 16));
      out[3 * x + 1] = static_cast<std::uint8_t>((row[x] >> 8) - (above[x] >> 8));
      out[3 * x + 2] = static_cast<std::uint8_t>(row[x] - above[x]);
    }
  }
}

std::string compressed_rows(const Pixels& pixels, std::size_t width, std::size_t height) {
  constexpr std::size_t kRowsAtOnce = 64;  // they stay in the cache until they are compressed
  const std::size_t row_bytes = 1 + 3 * width;
  const std::vector<std::uint32_t> black(width);
  std::vector<std::uint8_t> band(kRowsAtOnce * row_bytes);
  Deflater deflater;
  for (std::size_t top = 0; top < height; top += kRowsAtOnce) {
    const std::size_t rows = std::min(kRowsAtOnce, height - top);
    for (std::size_t k = 0; k < rows; ++k) {
      const std::uint32_t* const row = &pixels.values[(top + k) * width];
      filter_row(row, top + k == 0 ? black.data() : row - width, width, &band[k * row_bytes]);
    }
    deflater.append(std::span(band).first(rows * row_bytes));
  }
  return deflater.finish();
}

}  // namespace

std::string png_of(const Pixels& pixels) {
  const auto width = static_cast<std::size_t>(pixels.size.width);
  const auto height = static_cast<std::size_t>(pixels.size.height);
  const std::string eight_bit_rgb{8, 2, 0, 0, 0};
  return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", big_endian(width) + big_endian(height) + eight_bit_rgb) +
         png_chunk("IDAT", compressed_rows(pixels, width, height)) + png_chunk("IEND", "");
}

}  // namespace mlpviz
