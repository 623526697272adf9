// From pictures to files, in the formats and the size that the settings name.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "commands/settings/settings.h"
#include "mlpviz/monitor.h"
#include "mlpviz/picture.h"

namespace mlpviz {

// To lay the pictures out, use text_measure() of io/render/text_measure.h.

// Called once, from any thread.
using Drawing = std::function<Picture()>;

// Gets the frames' numbers in order and one at a time, so it can follow a run; the drawings run in parallel.
using FrameSource = std::function<Drawing(std::size_t frame)>;

struct WrittenFrames {
  std::size_t frames = 0;                    // fewer than asked for after a stop
  std::vector<std::filesystem::path> files;  // relative to the folder
  std::vector<std::string> pngs = {};
};

// Writes frames/0000.png and so on, frames.pdf and the video. Memory does not grow with `count`,
// unless `folder` is empty: then the PNG files are returned instead.
// A stop ends the writing early, with whole files and at least one frame; a dozen that follow a stop are all
// drawn.
WrittenFrames write_frames(std::size_t count, const FrameSource& source, const PictureSettings& pictures,
                           const std::filesystem::path& folder, std::size_t threads, const Monitor& monitor);

}  // namespace mlpviz
