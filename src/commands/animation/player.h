// The web page that plays an animation.
#pragma once

#include <filesystem>
#include <string>

#include "commands/animation/frames.h"
#include "commands/settings/settings.h"
#include "mlpviz/options.h"

namespace mlpviz {

// index.html: plays the animation's images and its video, and links to its PDF. All lie in the page's folder.
// It needs no network. `command` repeats the run, typed in that folder.
std::string player_html(const Options& flags, const std::string& command, const Animation& animation,
                        const PictureSettings& pictures, const std::filesystem::path& folder);

// The player alone, with the animation's `pngs` in it, as an element of another page such as a notebook.
std::string embedded_player_html(const Animation& animation, const PictureSettings& pictures);

}  // namespace mlpviz
