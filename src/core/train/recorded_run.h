// A run with all that is needed to draw it.
#pragma once

#include <string>

#include "core/train/recording.h"

namespace mlpviz {

struct TimedScore {
  double epochs = 0;
  Score score;
};

// The update that changed the weights to these.
struct Correction {
  std::uint64_t update = 0;
  Network network;
};

// What frames after single updates show of a run, and its history does not hold.
struct FirstUpdates {
  std::uint64_t count = 0;                   // as far as the frames reach
  std::vector<TimedScore> scores = {};       // none if there would be too many
  std::vector<Correction> corrections = {};  // a perceptron's first
};

// What frames within epochs show of a run, and its history does not hold.
struct WithinEpochs {
  std::vector<TimedScore> scores;  // one a frame
  std::vector<Snapshot> path;      // a few of those
};

// What it refers to must outlive it.
struct RecordedRun {
  const Learning& learning;
  const Dataset& dataset;
  const Recording& recording;
  std::string label = {};                          // in a race: the settings in which this run differs
  std::optional<FirstUpdates> first_updates = {};  // if its frames follow single updates
  std::optional<WithinEpochs> within_epochs = {};  // if it has more frames than epochs

  const History& history() const { return recording.history; }
  const std::vector<Snapshot>& path() const { return within_epochs ? within_epochs->path : history().path; }
  const Snapshot& last() const { return history().outcome.last; }
  bool in_progress() const { return history().outcome.status == Status::running; }
  bool shows_updates() const { return first_updates || last().updates; }

  bool is_perceptron() const {
    const std::vector<Layer>& layers = last().network.layers;
    return layers.size() == 1 && layers.front().activation == Activation::step;
  }

  std::uint64_t updates() const {
    return last().updates.value_or(last().score.epoch * updates_per_epoch(learning, dataset.train.size()));
  }
  double epochs_in(std::uint64_t count) const {
    return static_cast<double>(count) /
           static_cast<double>(updates_per_epoch(learning, dataset.train.size()));
  }
  // With the fraction that single updates make.
  double epochs_at(const Snapshot& moment) const {
    return moment.updates ? epochs_in(*moment.updates) : static_cast<double>(moment.score.epoch);
  }
};

}  // namespace mlpviz
