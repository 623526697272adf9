// Packs and unpacks gzip data.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace mlpviz {

// Slower than a Deflater, and smaller.
std::string gzipped(std::string_view bytes);

bool is_gzip(std::string_view bytes);

// The content of all members. Refuses damaged or truncated data, and content longer than `limit` bytes.
std::string gunzip(std::string_view bytes, std::size_t limit);

}  // namespace mlpviz
