// For charts over the epochs.
#pragma once

#include <span>
#include <vector>

#include "core/scene/axis.h"
#include "core/train/recorded_run.h"

namespace mlpviz {

Axis epoch_axis(std::span<const RecordedRun> runs);

// The scores that the frames pass through: those of the history, or those after single updates.
std::vector<TimedScore> scores_shown(const RecordedRun& run);

// What lies to the left of `now`, and then `now`.
Polyline curve_until(const Polyline& curve, Point now);

// The next of 1, 2, 5, 10 and so on, for a value above 0. A run in progress has scales that end at such
// values, so that they hold still until it outgrows them.
double rounded_up(double value);

// Likewise for a log axis: from one power of ten to another.
Extent in_decades(const Extent& extent);

}  // namespace mlpviz
