// GLib's functions on text, for C++ strings.
#pragma once

#include <glib.h>

#include <memory>
#include <string>

namespace mlpviz {

using GlibText = std::unique_ptr<gchar, void (*)(gpointer)>;

// Frees the text that GLib gave.
inline std::string taken_from_glib(gchar* text) { return GlibText(text, g_free).get(); }

}  // namespace mlpviz
