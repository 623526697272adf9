// A finished run with all that is needed to draw it. What it refers to must outlive it.
#pragma once

#include <string>

#include "core/train/recording.h"

namespace mlpviz {

struct RecordedRun {
  const Settings& settings;
  const Dataset& dataset;
  const Recording& recording;
  std::string label = {};  // in a race: the settings in which this run differs

  const History& history() const { return recording.history; }
  std::uint64_t updates() const {
    return history().outcome.last.score.epoch * updates_per_epoch(settings.learning, dataset.train.size());
  }
};

}  // namespace mlpviz
