// What a picture of a run shows, and how it looks.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <map>
#include <optional>
#include "mlpviz/names.h"
#include "mlpviz/network.h"

namespace mlpviz {

enum class ThemeName { light, dark, print };
inline Names names_of(ThemeName) { return {"light", "dark", "print"}; }

enum class Background { theme, none };
inline Names names_of(Background) { return {"theme", "none"}; }

enum class AxisKind { log, linear };
inline Names names_of(AxisKind) { return {"log", "linear"}; }

// Whether a neuron adds a bias, or subtracts a threshold.
enum class Notation { bias, threshold };
inline Names names_of(Notation) { return {"bias", "threshold"}; }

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
  bool bare = false;  // the panels alone, without the heading
  Background background = Background::theme;
  double text_scale = 1;
  // Drawing refuses any of these that no view heeds.
  std::map<std::string, Interval> ranges = {};  // by axis: x, y, error, epoch and more in docs/animations.md
  std::optional<AxisKind> error_axis = {};      // else what suits the errors
  std::optional<Notation> notation = {};        // else thresholds
  std::optional<std::size_t> layer = {};        // of the hidden view, from 1
  std::vector<std::string> plane = {};          // of the landscape: two weights, such as w1_1_1 and b1_1
};

}  // namespace mlpviz
