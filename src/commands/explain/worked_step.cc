#include "commands/explain/worked_step.h"

#include <cmath>

namespace mlpviz {

std::vector<float> WorkedStep::results() const {
  std::vector<float> all;
  const auto add = [&](const std::vector<float>& some) { all.append_range(some); };
  add(trace.gradient.parameters());
  add(trace.after.parameters());
  for (const Network& slot : trace.memory) add(slot.parameters());
  for (const std::vector<Signals>* layers : {&trace.layers, &layers_after}) {
    for (const Signals& layer : *layers) {
      for (const Matrix* signal : {&layer.sums, &layer.outputs, &layer.deltas}) add(signal->values);
    }
  }
  return all;
}

bool WorkedStep::is_finite() const { return std::isfinite(after.all) && all_finite(results()); }

}  // namespace mlpviz
