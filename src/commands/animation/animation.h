// From finished runs to frames and a video.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "commands/animation/frames.h"
#include "core/model/settings.h"
#include "core/train/run.h"
#include "mlpviz/monitor.h"

namespace mlpviz {

struct Take {
  const Settings& settings;
  const Dataset& dataset;
  const Recording& recording;
  std::string label = {};  // in a race: the settings in which this run differs
};

// Chooses the epochs, and writes frames/0000.png and so on, frames.pdf and the video as `pictures` asks.
// Several takes make a race.
Film shoot(std::span<const Take> takes, const PictureSettings& pictures, const std::filesystem::path& folder,
           std::size_t threads, const Monitor& monitor);

}  // namespace mlpviz
