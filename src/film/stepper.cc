#include "film/stepper.h"

#include <algorithm>

namespace mlpviz {

Stepper::Stepper(const Take& take)
    : trainer_(take.recording.checkpoints.front(), take.dataset, take.settings.learning) {
  updates_ = take.recording.history.outcome.last.score.epoch *
             updates_per_epoch(take.settings.learning, take.dataset.train.size());
}

Snapshot Stepper::at(std::uint64_t update) {
  for (; done_ < std::min(update, updates_); ++done_) presented_ = trainer_.step().patterns;
  Snapshot snapshot = trainer_.snapshot();
  snapshot.updates = done_;
  if (update <= updates_) snapshot.presented = presented_;
  return snapshot;
}

}  // namespace mlpviz
