// GIF's compression, which takes a run of transparent pixels in one stride.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace mlpviz {

// Welch's algorithm, with codes of up to 12 bits. Most of a frame is unchanged, and a library's encoder would
// look at each of those pixels.
class LzwEncoder {
 public:
  // Symbols have `bits` bits, at least 2.
  LzwEncoder(int bits, std::uint8_t transparent);

  void add(std::uint8_t symbol);
  void add_transparent(std::size_t count);
  std::string finish() &&;

 private:
  static constexpr std::uint32_t kCodes = 4096;
  static constexpr std::uint32_t kNoCode = kCodes;

  std::uint32_t clear_code() const { return 1U << symbol_bits_; }
  void write(std::uint32_t code);
  void clear();

  int symbol_bits_;
  std::uint8_t transparent_;
  int code_bits_;
  std::uint32_t next_code_ = 0;
  std::array<std::uint32_t, 1 << 14> table_{};  // a hash of words: a prefix's code, a symbol, their code
  std::vector<std::uint32_t> runs_;             // the codes of 1, 2, 3, ... transparent pixels
  std::uint32_t code_ = kNoCode;                // of the symbols that are not yet written
  std::size_t run_ = 0;                         // how many those are, if all are transparent
  std::string bytes_;
  std::uint32_t bits_ = 0;  // that make no whole byte yet
  int bit_count_ = 0;
};

}  // namespace mlpviz
