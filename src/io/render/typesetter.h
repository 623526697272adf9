// Sets text with Pango.
#pragma once

#include <pango/pangocairo.h>

#include <map>
#include <string>
#include <unordered_map>

#include "io/render/handles.h"
#include "mlpviz/picture.h"

namespace mlpviz {

// Without hinting a text has the same shape at every size, so it is set once, at this one.
inline constexpr double kTypesetSize = 128;

struct TypesetLine {
  Handle<PangoLayout> layout;
  PangoLayoutLine* line = nullptr;  // the layout's only one
  double width = 0;                 // in font sizes
};

// Turns texts into glyphs and remembers them. Pango's objects bear one thread at a time.
class Typesetter {
 public:
  Typesetter();

  // Valid until the next call.
  const TypesetLine& set(std::string_view text, Weight weight);

 private:
  TypesetLine shape(std::string_view text, Weight weight) const;

  Handle<PangoFontMap> fonts_;
  Handle<PangoContext> context_;
  std::map<Weight, std::unordered_map<std::string, TypesetLine>> lines_;
};

Typesetter& typesetter_of_this_thread();

}  // namespace mlpviz
