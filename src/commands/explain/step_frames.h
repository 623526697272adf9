// An explanation as frames and a video.
#pragma once

#include "commands/animation/frames.h"
#include "commands/explain/worked_step.h"
#include "commands/settings/experiment.h"

namespace mlpviz {

// Writes a picture for each slide, and a video in which the signals travel from one to the next.
Animation write_step_frames(const Walkthrough& walk, const std::vector<Slide>& slides,
                            const Experiment& experiment, const PictureSettings& staged,
                            const std::filesystem::path& folder, const Monitor& monitor);

}  // namespace mlpviz
