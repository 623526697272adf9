#include "io/files/deflate.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>

#include "core/base/error.h"

namespace mlpviz {

struct Deflater::State {
  isal_zstream stream;
  std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> workspace;
  std::array<std::uint8_t, 1 << 16> block;
  std::string compressed;
};

Deflater::Deflater() : state_(std::make_unique<State>()) {}

Deflater::~Deflater() = default;

void Deflater::begin() {
  isal_zstream& stream = state_->stream;
  state_->compressed.clear();
  isal_deflate_init(&stream);
  stream.gzip_flag = IGZIP_ZLIB;
  stream.level = 1;
  stream.level_buf = state_->workspace.data();
  stream.level_buf_size = static_cast<std::uint32_t>(state_->workspace.size());
}

void Deflater::run() {
  isal_zstream& stream = state_->stream;
  auto& block = state_->block;
  do {
    stream.next_out = block.data();
    stream.avail_out = static_cast<std::uint32_t>(block.size());
    if (const int code = isal_deflate(&stream); code != COMP_OK) fail_output("deflate failed with {}", code);
    state_->compressed.append(reinterpret_cast<const char*>(block.data()), block.size() - stream.avail_out);
  } while (stream.avail_out == 0);
}

void Deflater::feed(std::span<const std::uint8_t> bytes, std::uint16_t flush) {
  state_->stream.next_in = const_cast<std::uint8_t*>(bytes.data());  // ISA-L only reads it
  state_->stream.avail_in = static_cast<std::uint32_t>(bytes.size());
  state_->stream.flush = flush;
  run();
  state_->stream.flush = NO_FLUSH;
}

void Deflater::append(std::span<const std::uint8_t> bytes) {
  // On a longer first piece, ISA-L hashes the address of its stream, and the bytes then differ from run to
  // run.
  constexpr std::size_t kFirstPiece = 12;
  if (const std::size_t fed = state_->stream.total_in; fed < kFirstPiece) {
    const std::size_t head = std::min(bytes.size(), kFirstPiece - fed);
    feed(bytes.first(head), fed + head == kFirstPiece ? SYNC_FLUSH : NO_FLUSH);
    bytes = bytes.subspan(head);
  }
  if (!bytes.empty()) feed(bytes, NO_FLUSH);
}

std::string_view Deflater::finish() {
  state_->stream.end_of_stream = 1;
  run();
  return state_->compressed;
}

std::uint32_t crc32_of(std::string_view bytes) {
  return crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

}  // namespace mlpviz
