// From finished runs to the picture of any frame.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/model/settings.h"
#include "core/train/recorded_run.h"
#include "mlpviz/dataset.h"
#include "mlpviz/picture.h"
#include "mlpviz/results.h"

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
