// What a picture of a run shows, and how it looks.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "mlpviz/names.h"

namespace mlpviz {

enum class ThemeName { light, dark, print };
inline Names names_of(ThemeName) { return {"light", "dark", "print"}; }

// The pattern that the activations view shows.
struct Sample {
  std::size_t pattern = 0;  // from 0; a test pattern if there are so many, else a training pattern
  bool cycle = false;       // the next pattern in each frame
};

struct PictureOptions {
  int width = 1280;  // in pixels
  int height = 720;
  ThemeName theme = ThemeName::light;
  std::string title = {};
  std::vector<std::string> views = {};  // none for those that suit the problem
  Sample sample = {};
};

}  // namespace mlpviz
