#include "core/engine/evaluate_many.h"

#include <algorithm>

#include "core/engine/backend.h"
#include "core/engine/flush_denormals.h"

namespace mlpviz {

std::vector<double> errors_of_many(const Network& shape, std::size_t count,
                                   const std::function<std::vector<float>(std::size_t)>& parameters_of,
                                   const Patterns& patterns, const Coding& coding, Loss loss) {
  const bool side_by_side = shape.parameter_count() < 500;
  const std::size_t lanes = side_by_side ? Backend::network_lanes() : 1;
  Learning learning;
  learning.loss = loss;
  const auto backend =
      Backend::build({side_by_side ? Layout::networks : Layout::tiled, shape, learning, patterns.size()});
  std::vector<double> errors;
  while (errors.size() < count) {
    std::vector<Metrics> metrics(std::min(lanes, count - errors.size()));
    for (std::size_t lane = 0; lane < metrics.size(); ++lane)
      backend->load(lane, {shape.with_parameters(parameters_of(errors.size() + lane))}, learning);
    const FlushDenormals flush;
    backend->measure(patterns, coding, metrics, nullptr);
    for (const Metrics& of_lane : metrics) errors.push_back(of_lane.error);
  }
  return errors;
}

}  // namespace mlpviz
