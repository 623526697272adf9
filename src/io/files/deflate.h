// The compression and the checksum of PNG files.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace mlpviz {

// Compresses into zlib streams, one after another, with the same working memory.
class Deflater {
 public:
  Deflater();
  ~Deflater();

  void begin();
  void append(std::span<const std::uint8_t> bytes);

  // The whole stream, valid until the next one begins.
  std::string_view finish();

 private:
  struct State;
  void feed(std::span<const std::uint8_t> bytes, std::uint16_t flush);
  void run();

  std::unique_ptr<State> state_;
};

// The checksum of gzip and PNG.
std::uint32_t crc32_of(std::string_view bytes);

}  // namespace mlpviz
