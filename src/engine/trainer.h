#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "model/dataset.h"
#include "model/learning.h"
#include "model/results.h"

namespace mlpviz {

// All that a run needs to go on. It does not depend on the vector width or the threads.
struct RunState {
  Network network;
  std::vector<float> memory;  // the optimizer's, as [slot][parameter]; empty at the start
  Epoch epoch = 0;
  std::size_t position = 0;  // patterns presented in the current epoch
  Status status = Status::running;
};

// Trains one network. The dataset must outlive it.
class Trainer {
 public:
  Trainer(const RunState& start, const Dataset& dataset, const Learning& learning, std::size_t threads = 1);
  Trainer(Trainer&&) noexcept;
  Trainer& operator=(Trainer&&) noexcept;
  ~Trainer();

  // Trains until `epoch` or the end of the run. Divergence and interruption leave a whole, finite epoch.
  void advance_to(Epoch epoch, const std::stop_token& stop = {});

  // One weight update, whatever the stop rule and the epoch limit say.
  StepTrace step();

  Epoch epoch() const;
  Status status() const;
  RunState state() const;
  Score score();
  Snapshot snapshot();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace mlpviz
