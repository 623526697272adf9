// A sweep's state: its finished runs in a file that grows, and its runs in flight.
#pragma once

#include "commands/sweep/training.h"
#include "io/store/saved_state.h"

namespace mlpviz {

class SweepSaver {
 public:
  // Fills in `progress` from any `earlier` state. From here on, the folder can be resumed.
  SweepSaver(const PreparedSweep& sweep, SweepProgress& progress, StagedFolder& folder, SavedState* earlier);

  void save() { state_.save(content()); }

 private:
  void restore(SavedState& earlier);
  Json content();

  SweepProgress& progress_;
  StateWriter state_;
  std::vector<bool> written_;  // for each record
};

}  // namespace mlpviz
