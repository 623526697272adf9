#include "io/render/lzw.h"

#include <algorithm>

namespace mlpviz {

LzwEncoder::LzwEncoder(int bits, std::uint8_t transparent)
    : symbol_bits_(bits), transparent_(transparent), code_bits_(bits + 1) {
  clear();
}

void LzwEncoder::add(std::uint8_t symbol) {
  const bool is_transparent = symbol == transparent_;
  if (code_ != kNoCode) {
    const std::uint32_t key = code_ << 8 | symbol;
    std::size_t place = key * 0x9e3779b1 >> 18;
    while (table_[place] != 0 && table_[place] / kCodes != key) place = (place + 1) % table_.size();
    if (table_[place] != 0) {
      code_ = table_[place] % kCodes;
      run_ = run_ > 0 && is_transparent ? run_ + 1 : 0;
      return;
    }
    write(code_);
    if (next_code_ == kCodes) {
      clear();
    } else {
      if (run_ > 0 && is_transparent) runs_.push_back(next_code_);
      table_[place] = key * kCodes + next_code_++;
    }
  }
  code_ = symbol;
  run_ = is_transparent ? 1 : 0;
}

void LzwEncoder::add_transparent(std::size_t count) {
  while (count > 0) {
    const std::size_t stride = run_ == 0 ? 0 : std::min(count, runs_.size() - run_);
    if (stride > 0)
      code_ = runs_[(run_ += stride) - 1];
    else
      add(transparent_);
    count -= std::max<std::size_t>(stride, 1);
  }
}

std::string LzwEncoder::finish() && {
  write(code_);
  write(clear_code() + 1);
  if (bit_count_ > 0) bytes_ += static_cast<char>(bits_);
  return std::move(bytes_);
}

void LzwEncoder::write(std::uint32_t code) {
  bits_ |= code << bit_count_;
  for (bit_count_ += code_bits_; bit_count_ >= 8; bit_count_ -= 8, bits_ >>= 8)
    bytes_ += static_cast<char>(bits_);
  if (next_code_ == 1U << code_bits_ && next_code_ < kCodes) ++code_bits_;
}

void LzwEncoder::clear() {
  write(clear_code());
  code_bits_ = symbol_bits_ + 1;
  next_code_ = clear_code() + 2;
  table_.fill(0);
  runs_ = {transparent_};
}

}  // namespace mlpviz
