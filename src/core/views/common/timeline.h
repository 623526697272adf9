// The moments of a run that a view shows together.
#pragma once

#include <span>
#include <vector>

#include "core/scene/axis.h"
#include "core/train/recorded_run.h"

namespace mlpviz {

// Frames after single updates reach only the first few, but a perceptron's go on to the end of its run.
bool is_perceptron(const RecordedRun& run);

// The update that changed the weights to these.
struct Correction {
  std::uint64_t update = 0;
  Network network;
};

// At most `most`, from the beginning of the run.
std::vector<Correction> first_corrections(const RecordedRun& run, std::size_t most);

// For any chart over the epochs.
Axis epoch_axis(std::span<const RecordedRun> runs, const PictureSettings& pictures);

// With the fraction that single updates make.
double epochs_done(const RecordedRun& run, const Snapshot& moment);

struct TimedScore {
  double epochs = 0;
  Score score;
};

// The scores that the frames pass through: those of the history, or those after single updates.
std::vector<TimedScore> scores_shown(const RecordedRun& run, const PictureSettings& pictures);

// What lies to the left of `now`, and then `now`.
Polyline curve_until(const Polyline& curve, Point now);

}  // namespace mlpviz
