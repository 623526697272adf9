// The web page that plays an animation.
#pragma once

#include <string>

#include "commands/animation/frames.h"
#include "core/model/settings.h"
#include "mlpviz/options.h"

namespace mlpviz {

struct PlayerPage {
  Options settings;
  std::string command;  // repeats the run, typed in the page's folder
};

// index.html: plays the animation's images and its video, and links to its PDF. All lie in the page's folder.
// It needs no network.
std::string player_html(const PlayerPage& page, const Animation& animation, const PictureSettings& pictures);

}  // namespace mlpviz
