// What needs Unicode's tables.
#pragma once

#include <string>
#include <string_view>

namespace mlpviz {

bool is_valid_utf8(std::string_view bytes);

// A file's name may be any bytes; those that are no UTF-8 become U+FFFD.
std::string as_utf8(const std::string& bytes);

std::size_t terminal_columns(std::string_view text);

}  // namespace mlpviz
