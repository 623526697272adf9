#include "commands/settings/table_defaults.h"

#include <algorithm>
#include <cmath>

#include "core/base/numbers.h"
#include "core/train/baselines.h"

namespace mlpviz {
namespace {

// More rows support more weights, and need less dropout.
struct TableSize {
  std::size_t width;
  std::size_t batch;
  float dropout;
};

TableSize size_for(std::size_t rows) {
  if (rows < 4'000) return {.width = 64, .batch = 64, .dropout = 0.2F};
  if (rows < 100'000) return {.width = 128, .batch = 128, .dropout = 0.1F};
  return {.width = 128, .batch = 512, .dropout = 0};
}

// The rows' loss is a mean, so a penalty of fixed weight against their sum falls with their number.
float decay_for(double noise, std::size_t columns, std::size_t rows, Task task) {
  constexpr double kMostDecay = 0.03;  // more leaves no weight alive on a handful of rows
  double penalty = noise * noise * static_cast<double>(std::min<std::size_t>(columns, 10));
  if (task == Task::classify) penalty += 1;  // cross-entropy rewards ever larger weights, even without noise
  const double decay = std::min(penalty / static_cast<double>(rows), kMostDecay);
  return static_cast<float>(to_number(short_text(decay, 1)).value());
}

Epoch epochs_for(std::size_t rows, const Learning& learning) {
  constexpr Epoch kUpdates = 3'000;
  constexpr Epoch kMostRowsShown = 20'000'000;
  const Epoch epochs = std::clamp<Epoch>(kUpdates / updates_per_epoch(learning, rows), 50, 1'000);
  return std::clamp<Epoch>(kMostRowsShown / rows, 5, epochs);
}

}  // namespace

double noise_of(const Dataset& dataset) {
  const Baselines baselines(dataset);
  if (baselines.constant() == 0) return 0;
  return std::round(100 * std::min(1.0, baselines.neighbour() / baselines.constant())) / 100;
}

Settings defaults_for_a_table(const Dataset& dataset, double noise) {
  const std::size_t rows = dataset.train.size();
  const std::size_t columns = dataset.coding.inputs.size() + dataset.coding.features.size();
  const TableSize size = size_for(rows);
  Settings usual;
  usual.network.hidden = {size.width, size.width};
  usual.network.activation = {Activation::relu};
  usual.network.init = {Init::Kind::xavier};
  usual.learning = {.optimizer = Optimizer::adam,
                    .eta = 0.01F,
                    .decay = decay_for(noise, columns, rows, dataset.coding.task),
                    .batch = size.batch,
                    .shuffle = true,
                    .schedule = {Schedule::Kind::cosine},
                    .dropout = columns >= 5 && noise >= 0.1 ? size.dropout : 0};
  usual.learning.epochs = epochs_for(rows, usual.learning);
  return usual;
}

bool suits_dropout(const Settings& settings) {
  const NetworkSettings& network = settings.network;
  return !network.weights && !network.hidden.empty() && std::ranges::min(network.hidden) >= 32 &&
         !needs_all_patterns(settings.learning.optimizer);
}

}  // namespace mlpviz
