// From recorded runs to the picture of any frame.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/train/recorded_run.h"
#include "mlpviz/dataset.h"
#include "mlpviz/picture.h"
#include "mlpviz/picture_options.h"
#include "mlpviz/results.h"

namespace mlpviz {

// What a view needs to know to say whether it applies, before any training.
struct Subject {
  const Learning& learning;
  const Dataset& dataset;
  const Network& network;
  std::optional<std::size_t> layer = {};  // that the hidden view is asked to show, from 1
};

// The named views as the registry spells them, or without names those that suit the problem.
// Refuses a view that is unknown or does not apply, with the reason.
std::vector<std::string> views_for(const std::vector<std::string>& names, const Subject& subject);

struct FrameLayout;
struct Handles;

// Fixes the layout, axes and scales of an animation; then draws any of its frames, from any thread.
// Several runs make a race: side by side on the same axes, or together in one panel where a view can join
// them.
class FrameComposer {
 public:
  FrameComposer(std::vector<RecordedRun> recorded, const PictureOptions& pictures,
                const TextMeasure& measure);
  ~FrameComposer();

  // `moments` has a snapshot for each run. The picture has the aspect of the pictures' size.
  Picture draw(std::size_t frame, std::span<const Snapshot> moments, const TextMeasure& measure) const;

  const FrameLayout& layout() const;
  const Handles& handles() const;

 private:
  struct Plan;
  std::unique_ptr<const Plan> plan_;
};

}  // namespace mlpviz
