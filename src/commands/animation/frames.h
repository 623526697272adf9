// The list of the frames that were written.
#pragma once

#include <filesystem>
#include <vector>

#include "mlpviz/learning.h"

namespace mlpviz {

// A row of frames.csv.
struct FrameEntry {
  Epoch epoch = 0;
  double error = 0;
};

struct Animation {
  std::vector<FrameEntry> frames;
  std::vector<std::filesystem::path> files;  // all that was written into the folder, relative to it
};

}  // namespace mlpviz
