// The networks between epochs, for frames after single updates.
#pragma once

#include "core/train/recorded_run.h"

namespace mlpviz {

// Goes through a recorded run again, one weight update at a time.
class Stepper {
 public:
  explicit Stepper(const RecordedRun& run, std::size_t threads = 1);

  // The moment after so many updates, or the run's end. The numbers must not fall.
  Snapshot at(std::uint64_t update);
  // Without the score, which takes a pass over all patterns.
  const Network& network_at(std::uint64_t update);

 private:
  SingleTrainer trainer_;
  const Snapshot& end_;
  std::uint64_t updates_;
  std::uint64_t done_ = 0;
  std::vector<std::size_t> presented_;
};

// The weights at the start and after each update. Empty where that would be too many, or take too long.
std::vector<Network> weights_of_each_update(const RecordedRun& run);

// So many frames reach only the first few updates, but a perceptron's go on to the end of its run.
FirstUpdates first_updates(const RecordedRun& run, std::size_t frames);

}  // namespace mlpviz
