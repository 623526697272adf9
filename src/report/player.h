#pragma once

#include <filesystem>
#include <string>

#include "mlpviz/options.h"
#include "model/frames.h"
#include "model/settings.h"

namespace mlpviz {

struct PlayerPage {
  Options settings;
  std::string command;           // repeats the run, typed in the page's folder
  std::filesystem::path folder;  // where the page will lie
};

// index.html: plays the film's images, and links to its PDF and video. It needs no network.
std::string player_html(const PlayerPage& page, const Film& film, const PictureSettings& pictures);

}  // namespace mlpviz
