#include "io/files/gzip.h"

#include <gio/gio.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/base/error.h"
#include "core/base/numbers.h"

namespace mlpviz {
namespace {

// The last four bytes hold the length of the last member, if the file is sound.
std::size_t announced_length(std::string_view bytes) {
  constexpr std::size_t kBestDeflateRatio = 1032;
  std::size_t length = 0;
  for (std::size_t k = 1; k <= std::min<std::size_t>(4, bytes.size()); ++k)
    length = length << 8 | static_cast<std::uint8_t>(bytes[bytes.size() - k]);
  return length <= bytes.size() * kBestDeflateRatio ? length : 0;
}

// Appends the first member's content and returns the bytes after that member.
std::string_view inflate_member(std::string_view bytes, std::size_t limit, std::span<char> block,
                                inflate_state& state, std::string& content) {
  isal_inflate_init(&state);
  state.crc_flag = ISAL_GZIP;
  state.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes.data()));
  state.avail_in = static_cast<std::uint32_t>(std::min<std::size_t>(bytes.size(), UINT32_MAX));
  while (state.block_state != ISAL_BLOCK_FINISH) {
    state.next_out = reinterpret_cast<std::uint8_t*>(block.data());
    state.avail_out = static_cast<std::uint32_t>(block.size());
    if (isal_inflate(&state) != ISAL_DECOMP_OK) refuse("the gzip data is damaged");
    const std::size_t count = block.size() - state.avail_out;
    if (content.size() + count > limit)
      refuse("the gzip data unpacks to more than the limit of {} bytes", grouped_text(limit));
    content.append(block.data(), count);
    if (state.avail_out > 0 && state.block_state != ISAL_BLOCK_FINISH) refuse("the gzip data is cut short");
  }
  return bytes.substr(static_cast<std::size_t>(reinterpret_cast<char*>(state.next_in) - bytes.data()));
}

}  // namespace

std::string gzipped(std::string_view bytes) {
  const std::unique_ptr<GZlibCompressor, void (*)(gpointer)> compressor(
      g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1), g_object_unref);
  std::string packed(bytes.size() + bytes.size() / 100 + 100, 0);
  gsize read = 0;
  gsize written = 0;
  if (g_converter_convert(reinterpret_cast<GConverter*>(compressor.get()), bytes.data(), bytes.size(),
                          packed.data(), packed.size(), G_CONVERTER_INPUT_AT_END, &read, &written,
                          nullptr) != G_CONVERTER_FINISHED)
    fail_output("compression failed");
  packed.resize(written);
  return packed;
}

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

std::string gunzip(std::string_view bytes, std::size_t limit) {
  constexpr std::size_t kMostReserved = 1 << 28;  // a truncated file announces anything
  std::string content;
  content.reserve(std::min({announced_length(bytes), limit, kMostReserved}));
  const auto state = std::make_unique<inflate_state>();
  std::vector<char> block(1 << 18);
  // Tape archives pad the last member with zeros.
  do bytes = inflate_member(bytes, limit, block, *state, content);
  while (bytes.find_first_not_of('\0') != bytes.npos);
  return content;
}

}  // namespace mlpviz
