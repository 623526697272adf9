// The moments that an animation's frames show, and how training is replayed to reach them.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "commands/settings/settings.h"
#include "core/train/recorded_run.h"
#include "mlpviz/monitor.h"

namespace mlpviz {

// Where the frames lie, counted in epochs or in updates, and how to get there.
struct FramePlan {
  std::vector<std::uint64_t> marks;
  std::function<std::vector<Snapshot>(std::uint64_t mark)> moments;  // one for each run; marks must rise
};

FramePlan plan_of_epochs(std::span<const RecordedRun> runs, const PictureSettings& pictures,
                         const Monitor& monitor);

// These give each run what the views need to know of the time between its epochs.
FramePlan plan_of_updates(std::span<RecordedRun> runs, std::size_t count, const Monitor& monitor);
FramePlan plan_within_epochs(std::span<RecordedRun> runs, const PictureSettings& pictures,
                             std::size_t threads, const Monitor& monitor);

}  // namespace mlpviz
