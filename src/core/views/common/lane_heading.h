// The lines above each run of a race: its label, its figures and how it ended.
#pragma once

#include <span>

#include "core/scene/canvas.h"
#include "core/train/recorded_run.h"

namespace mlpviz {

// How a race shows one of its runs.
Stroke race_stroke(const Theme& theme, std::size_t run);

// All lanes get as many rows as the longest heading needs at their width.
class LaneHeading {
 public:
  LaneHeading(std::span<const RecordedRun> runs, double width, const TextMeasure& measure);

  double height() const;
  void draw_label(const Canvas& canvas, const Rect& lane, const std::string& label, std::size_t run) const;
  void draw_figures(const Canvas& canvas, const Rect& lane, const std::string& figures) const;

 private:
  std::size_t label_rows_ = 1;
  std::size_t figure_rows_ = 1;
};

}  // namespace mlpviz
