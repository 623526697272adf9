#include "core/engine/layout_choice.h"

#include <algorithm>

namespace mlpviz {
namespace {

// Rough processor cycles for learning one pattern, fitted to timings of each layout.
std::size_t cycles(Layout layout, const Network& network, std::size_t batch) {
  const bool outgrows_cache = network.parameter_count() * Backend::network_lanes() > 8'000;
  std::size_t total = 0;
  for (const Layer& layer : network.layers) {
    const std::size_t depth = layer.inputs() + 1;
    const auto vectors = [&](std::size_t lanes) { return (layer.neurons() + lanes - 1) / lanes; };
    switch (layout) {
      case Layout::online:
        total += 50 + 4 * depth + vectors(8) * 3 * depth;
        break;
      case Layout::tiled:
        total += vectors(16) * (20 + 2 * depth) + (400 + vectors(16) * 6 * depth) / batch;
        break;
      case Layout::networks:
        total += layer.neurons() * (60 + (outgrows_cache ? 20 : 9) * depth);
        break;
    }
  }
  return total;
}

std::size_t batch_of(const Run& run, const Dataset& dataset) {
  return std::min(run.learning.batch, dataset.train.size());
}

}  // namespace

Layout layout_alone(const Run& run, const Dataset& dataset) {
  const bool online = batch_of(run, dataset) == 1 && run.state.network.parameter_count() < 100'000;
  return online ? Layout::online : Layout::tiled;
}

std::size_t least_runs_for_lanes(const Run& run, const Dataset& dataset) {
  const auto cycles_in = [&](Layout layout) {
    return cycles(layout, run.state.network, batch_of(run, dataset));
  };
  return std::max<std::size_t>(2, 1 + cycles_in(Layout::networks) / cycles_in(layout_alone(run, dataset)));
}

}  // namespace mlpviz
