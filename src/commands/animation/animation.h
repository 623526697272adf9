// From finished runs to frames and a video.
#pragma once

#include <filesystem>
#include <span>

#include "commands/animation/frames.h"
#include "commands/settings/settings.h"
#include "core/train/recorded_run.h"
#include "mlpviz/monitor.h"

namespace mlpviz {

// Chooses the epochs, and writes frames/0000.png and so on, frames.pdf and the video as `pictures` asks.
// Several runs make a race. Without a folder, the PNG files stay in memory.
Animation animate(std::span<const RecordedRun> runs, const PictureSettings& pictures,
                  const std::filesystem::path& folder, std::size_t threads, const Monitor& monitor);

}  // namespace mlpviz
