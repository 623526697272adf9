#include "core/train/stepper.h"

#include <algorithm>

namespace mlpviz {

Stepper::Stepper(const RecordedRun& run)
    : trainer_(run.recording.checkpoints.front(), run.dataset, run.settings.learning),
      end_(run.history().outcome.last),
      updates_(run.updates()) {}

Snapshot Stepper::at(std::uint64_t update) {
  // A leap to the end needs no replay, and is no single pattern's doing.
  if (update >= updates_ && done_ + 1 < updates_) return {end_.score, end_.network, updates_, {}};
  for (; done_ < std::min(update, updates_); ++done_) presented_ = trainer_.step_untraced();
  Snapshot snapshot = trainer_.snapshot();
  snapshot.updates = done_;
  if (update <= updates_) snapshot.presented = presented_;
  return snapshot;
}

}  // namespace mlpviz
