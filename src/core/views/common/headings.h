// The lines of text above a frame.
#pragma once

#include <span>
#include <string>

#include "core/views/frame_composer.h"

namespace mlpviz {

// "2–2–1 sigmoid · η 0.5 · online".
std::string setup_text(const Learning& learning, const Dataset& dataset, const Network& network);
// The parts of that which the runs share.
std::string setup_text(std::span<const RecordedRun> runs);

// "epoch 1,084", "epoch 0.35" within an epoch, or "update 7" after a single update. A race has the latest.
std::string time_text(std::span<const RecordedRun> runs, std::span<const Snapshot> moments);

// "error 0.0179 · 4 of 4 right", and at the end how the run ended.
std::string score_text(const RecordedRun& run, const Snapshot& moment);

// Likewise in a race, whose clock runs on after a run has ended.
std::string race_text(const RecordedRun& run, const Snapshot& moment);

}  // namespace mlpviz
