#include "io/render/png.h"

#include <glib.h>

#include <cstring>

#include "io/render/painter.h"

namespace mlpviz {
namespace {

std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

// Flat colours and thin lines compress a sixth better as they are than after any of PNG's filters.
// Each pixel is stored as a whole word, so one byte past the row is overwritten.
std::uint8_t* pack_row(std::span<const std::uint32_t> row, std::uint8_t* out) {
  constexpr std::uint8_t kNoFilter = 0;
  *out++ = kNoFilter;
#pragma GCC unroll 8
  for (const std::uint32_t pixel : row) {
    const std::uint32_t red_green_blue = GUINT32_TO_BE(pixel << 8);
    std::memcpy(out, &red_green_blue, sizeof red_green_blue);
    out += 3;
  }
  return out;
}

}  // namespace

const std::string& PngEncoder::encode(const Pixels& pixels) {
  const std::string eight_bit_rgb{8, 2, 0, 0, 0};
  file_ = "\x89PNG\r\n\x1a\n";
  add_chunk("IHDR", big_endian(static_cast<std::size_t>(pixels.size.width)) +
                        big_endian(static_cast<std::size_t>(pixels.size.height)) + eight_bit_rgb);
  add_chunk("IDAT", compress(pixels));
  add_chunk("IEND", "");
  return file_;
}

std::string_view PngEncoder::compress(const Pixels& pixels) {
  constexpr std::size_t kRowsAtOnce = 128;  // they stay in the cache until they are compressed
  const auto width = static_cast<std::size_t>(pixels.size.width);
  band_.resize(kRowsAtOnce * (1 + 3 * width) + 1);
  deflater_.begin();
  for (std::span rest = pixels.values; !rest.empty();) {
    std::uint8_t* end = band_.data();
    for (std::size_t row = 0; row < kRowsAtOnce && !rest.empty(); ++row, rest = rest.subspan(width))
      end = pack_row(rest.first(width), end);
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

std::string transparent_png_of(const Picture& picture, PixelSize size) {
  const Surface image = image_surface(CAIRO_FORMAT_ARGB32, size.width, size.height);
  Painter painter(image.get(), picture, size, typesetter_of_this_thread());
  painter.paint_still();
  painter.paint_moving();
  std::string file;
  check_cairo(cairo_surface_write_to_png_stream(image.get(), append_to_string, &file));
  return file;
}

}  // namespace mlpviz
