// Finds text in a picture that cannot be read.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/scene/canvas.h"
#include "io/render/text_measure.h"

namespace mlpviz::testing {

inline bool holds(const Rect& outer, const Rect& inner) {
  return contains(outer, {inner.x, inner.y}) && contains(outer, {inner.right(), inner.bottom()});
}

// Each text must lie within one of the territories.
inline void add_flaws(std::set<std::string>& flaws, const Picture& picture,
                      const std::vector<Rect>& territories) {
  Shapes unused;
  const Canvas canvas{unused, light_theme(), text_measure()};
  const bool usual_size = picture.pixels == PixelSize{1280, 720};
  std::vector<std::pair<Rect, std::string>> taken;
  for (const Shapes* shapes : {&picture.still, &picture.moving}) {
    for (const Shape& shape : *shapes) {
      const Text* const text = std::get_if<Text>(&shape);
      if (text == nullptr || text->text.empty()) continue;
      const Rect bounds = canvas.bounds(*text);
      const auto flaw = [&](const std::string& what) {
        flaws.insert(fmt::format("'{}' {}", text->text, what));
      };
      if (!holds({0, 0, picture.width, picture.height}, bounds) || text->text.ends_with("…"))
        flaw("is cut off");
      if (std::ranges::none_of(territories, [&](const Rect& panel) { return holds(panel, bounds); }))
        flaw("leaves its panel");
      if (usual_size && text->font.size < picture.height / 60 - 1e-9) flaw("is too small");
      for (const auto& [other, words] : taken)
        if (overlap(bounds, other)) flaw("overlaps '" + words + "'");
      taken.emplace_back(bounds, text->text);
    }
  }
}

}  // namespace mlpviz::testing
