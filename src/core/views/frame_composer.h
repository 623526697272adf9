// From finished runs to the picture of any frame.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/model/dataset.h"
#include "core/model/results.h"
#include "core/model/settings.h"
#include "core/scene/shapes.h"
#include "core/train/recorded_run.h"

namespace mlpviz {

// The views that `settings` names, or those that suit the problem if it names none.
// Refuses a view that is unknown or does not apply, with the reason.
std::vector<std::string> views_for(const Settings& settings, const Dataset& dataset, const Network& network);

// Fixes the layout, axes and scales of an animation; then draws any of its frames, from any thread.
// Several runs make a race: side by side, over one shared error chart.
class FrameComposer {
 public:
  FrameComposer(std::vector<RecordedRun> runs, const PictureSettings& pictures, const TextMeasure& measure);
  ~FrameComposer();

  // `moments` has a snapshot for each run. The picture has the aspect of the pictures' size.
  Picture draw(std::size_t frame, std::span<const Snapshot> moments, const TextMeasure& measure) const;

 private:
  struct Plan;
  std::unique_ptr<const Plan> plan_;
};

}  // namespace mlpviz
