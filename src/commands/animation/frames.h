// The list of the frames that were written.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "mlpviz/learning.h"

namespace mlpviz {

// A row of frames.csv.
struct FrameEntry {
  Epoch epoch = 0;
  double error = 0;
  std::string time = {};  // as the frame's heading has it, such as "update 5"
};

struct Animation {
  std::vector<FrameEntry> frames;
  std::vector<std::filesystem::path> files;  // all that was written into the folder, relative to it
  std::vector<std::string> pngs = {};        // where there is no folder
};

}  // namespace mlpviz
