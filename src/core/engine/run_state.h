// The state of a run between two updates: its weights, the optimizer's memory and its position.
#pragma once

#include <vector>

#include "mlpviz/learning.h"
#include "mlpviz/results.h"

namespace mlpviz {

// Of the epochs so far, the first with the lowest validation error.
struct BestEpoch {
  Epoch epoch = 0;
  double error = 0;
  Network network;
};

inline bool improves_on(const std::optional<BestEpoch>& best, const Metrics& validation) {
  return if_finite(validation) && (!best || validation.error < best->error);
}

inline bool is_out_of_patience(const Learning& learning, Epoch epoch, const std::optional<BestEpoch>& best) {
  return learning.patience > 0 && best && epoch - best->epoch >= learning.patience;
}

// All that a run needs to go on. It does not depend on the vector width or the threads.
struct RunState {
  Network network;
  std::vector<float> memory = {};  // the optimizer's, as [slot][parameter]; empty at the start
  Epoch epoch = 0;
  std::size_t position = 0;  // patterns presented in the current epoch
  Status status = Status::running;
  std::optional<BestEpoch> best = {};
};

inline constexpr std::size_t kMostMemorySlots = 2;

// How many numbers the optimizer keeps for each weight.
inline std::size_t memory_slots(const Learning& learning) {
  switch (learning.optimizer) {
    case Optimizer::sgd:
      return learning.momentum == 0 ? 0 : 1;
    case Optimizer::nesterov:
    case Optimizer::rmsprop:
      return 1;
    case Optimizer::adam:
    case Optimizer::rprop:
    case Optimizer::quickprop:
      break;
  }
  return kMostMemorySlots;
}

}  // namespace mlpviz
