// A run whose weights, patterns and way of learning may change as it goes, and which can return to any epoch.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/train/recording.h"

namespace mlpviz {

class Timeline {
 public:
  // What holds from an epoch on.
  struct Stretch {
    RunState start;
    Learning learning;
    std::shared_ptr<const Dataset> dataset;
  };

  explicit Timeline(Stretch first);

  Epoch end() const { return trainer_->epoch(); }
  Status status() const { return trainer_->status(); }
  // Where the stop rule or the limit ended the run, if it has gone on from there.
  std::optional<Epoch> passed_end() const { return passed_end_; }

  // Trains until this epoch, or until the run ends.
  void advance_to(Epoch epoch);
  // Lets a run that has ended, and not diverged, train as long again.
  void go_on();
  // Forgets all that came after the stretch's start, and goes on with it. A refusal changes nothing.
  void change(Stretch stretch);

  // The stretch that holds at this epoch, with the limit that is in effect, as if it began there.
  Stretch from(Epoch epoch);
  Snapshot snapshot_at(Epoch epoch);
  Recording recording();

  // As if the run had been set to end at this epoch, for a diagnosis.
  std::pair<Outcome, Learning> outcome_at(Epoch epoch);

 private:
  const Stretch& stretch_at(Epoch epoch) const;
  SingleTrainer& trainer_at(Epoch epoch);

  std::vector<Stretch> stretches_;
  std::optional<Epoch> passed_end_;
  Learning learning_;  // of the trainer
  std::optional<SingleTrainer> trainer_;
  Recorder recorder_;
  std::optional<SingleTrainer> replay_;
};

}  // namespace mlpviz
