// GLib's functions on text, for C++ strings.
#pragma once

#include <glib.h>

#include <memory>
#include <string>
#include <string_view>

namespace mlpviz {

using GlibText = std::unique_ptr<gchar, void (*)(gpointer)>;

// Frees the text that GLib gave.
inline std::string taken_from_glib(gchar* text) { return GlibText(text, g_free).get(); }

inline bool is_valid_utf8(std::string_view bytes) {
  return bytes.empty() || g_utf8_validate_len(bytes.data(), bytes.size(), nullptr) != FALSE;
}

}  // namespace mlpviz
