// GLib's functions on text, for C++ strings.
#pragma once

#include <glib.h>

#include <memory>
#include <string>

namespace mlpviz {

using GlibText = std::unique_ptr<gchar, void (*)(gpointer)>;

// Frees the text that GLib gave.
inline std::string taken_from_glib(gchar* text) { return GlibText(text, g_free).get(); }

inline std::string base64(std::string_view bytes) {
  return taken_from_glib(g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()));
}

}  // namespace mlpviz
