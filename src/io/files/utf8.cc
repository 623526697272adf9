#include "io/files/utf8.h"

#include "io/files/glib_text.h"

namespace mlpviz {

bool is_valid_utf8(std::string_view bytes) {
  return bytes.empty() || g_utf8_validate_len(bytes.data(), bytes.size(), nullptr) != FALSE;
}

std::string as_utf8(const std::string& bytes) {
  return taken_from_glib(g_utf8_make_valid(bytes.c_str(), -1));
}

std::size_t terminal_columns(std::string_view text) {
  std::size_t columns = 0;
  for (const char* next = text.data(); next < text.data() + text.size(); next = g_utf8_next_char(next)) {
    const gunichar letter = g_utf8_get_char_validated(next, text.data() + text.size() - next);
    columns += g_unichar_iszerowidth(letter) != FALSE ? 0 : g_unichar_iswide(letter) != FALSE ? 2 : 1;
  }
  return columns;
}

}  // namespace mlpviz
