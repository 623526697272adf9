// Owners of cairo's and GLib's objects, and checks of cairo's status.
#pragma once

#include <cairo.h>
#include <glib-object.h>

#include <memory>
#include <string>

#include "core/base/error.h"

namespace mlpviz {

template <auto release>
struct Releaser {
  void operator()(auto* object) const { release(object); }
};

template <class Object, auto release = g_object_unref>
using Handle = std::unique_ptr<Object, Releaser<release>>;

using Surface = Handle<cairo_surface_t, cairo_surface_destroy>;
using Cairo = Handle<cairo_t, cairo_destroy>;

// After a failure cairo drops all drawing without a word.
inline void check_cairo(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS) fail_output("cannot draw: {}", cairo_status_to_string(status));
}

inline Surface image_surface(cairo_format_t format, int width, int height) {
  Surface surface(cairo_image_surface_create(format, width, height));
  check_cairo(cairo_surface_status(surface.get()));
  return surface;
}

// A cairo_write_func_t for a std::string.
inline cairo_status_t append_to_string(void* text, const unsigned char* bytes, unsigned int count) {
  static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
  return CAIRO_STATUS_SUCCESS;
}

}  // namespace mlpviz
