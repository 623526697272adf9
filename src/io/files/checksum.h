// Checksums of files and patterns.
#pragma once

#include <fmt/format.h>
#include <isa-l/crc64.h>

#include <cstdint>
#include <span>
#include <string>

namespace mlpviz {

// CRC-64 notices a changed file at the speed of memory; it is no defence against forgery.
class Checksum {
 public:
  template <class Items>
  Checksum& add(const Items& items) {
    const auto bytes = std::as_bytes(std::span(items));
    if (!bytes.empty())
      crc_ = crc64_ecma_refl(crc_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    return *this;
  }

  std::uint64_t value() const { return crc_; }
  std::string text() const { return fmt::format("crc64:{:016x}", crc_); }

 private:
  std::uint64_t crc_ = 0;
};

}  // namespace mlpviz
