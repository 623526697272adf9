// The networks between epochs, for frames after single updates.
#pragma once

#include "core/train/recorded_run.h"

namespace mlpviz {

// Goes through a recorded run again, one weight update at a time.
class Stepper {
 public:
  explicit Stepper(const RecordedRun& run);

  // How many updates the whole run had.
  std::uint64_t updates() const { return updates_; }

  // The moment after so many updates, or the run's end. The numbers must not fall.
  Snapshot at(std::uint64_t update);

 private:
  SingleTrainer trainer_;
  const Snapshot& end_;
  std::uint64_t updates_;
  std::uint64_t done_ = 0;
  std::vector<std::size_t> presented_;
};

}  // namespace mlpviz
