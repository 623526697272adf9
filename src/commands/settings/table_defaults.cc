#include "commands/settings/table_defaults.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/base/numbers.h"
#include "core/train/baselines.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostWavyInputs = 3;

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

float one_digit(double value) { return static_cast<float>(to_number(short_text(value, 1)).value()); }

double hundredths(double share) { return std::round(100 * share) / 100; }

// The rows' loss is a mean, so a penalty of fixed weight against their sum falls with their number.
float decay_for(const TableFigures& table, Task task) {
  constexpr double kMostDecay = 0.03;  // more leaves no weight alive on a handful of rows
  double penalty = table.noise * table.noise * static_cast<double>(std::min<std::size_t>(table.columns, 10));
  if (task == Task::classify) penalty += 1;  // cross-entropy rewards ever larger weights, even without noise
  return one_digit(std::min(penalty / static_cast<double>(table.rows), kMostDecay));
}

Epoch epochs_for(const TableFigures& table, const Learning& learning) {
  constexpr Epoch kMostRowsShown = 20'000'000;
  const Epoch updates = table.wavy ? 10'000 : 3'000;
  const Epoch epochs = std::clamp<Epoch>(updates / updates_per_epoch(learning, table.rows), 50, 1'000);
  return std::clamp<Epoch>(kMostRowsShown / table.rows, 5, epochs);
}

// Each further layer weakens the signal that must hold the weights up against a penalty, and a sigmoid's
// slope most of all.
double bearable_share_of_penalty(const NetworkSettings& network) {
  const std::size_t layers = network.hidden.size();
  const auto sigmoids = static_cast<std::size_t>(std::ranges::count(network.activation, Activation::sigmoid));
  return whole_power(0.2, network.activation.size() == 1 ? sigmoids * layers : sigmoids) * 2 /
         static_cast<double>(std::max<std::size_t>(layers, 2));
}

// It was meant for a few wide layers that learn from the start, and for steps that bear noise.
bool suits_dropout(const Settings& settings) {
  const NetworkSettings& network = settings.network;
  return !network.weights && !network.hidden.empty() && network.hidden.size() <= 3 &&
         std::ranges::min(network.hidden) >= 32 && !needs_all_patterns(settings.learning.optimizer);
}

}  // namespace

bool follows_noise(const Choices& choices, const Dataset& dataset) {
  const auto has_all = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::all_of(keys, [&](std::string_view key) { return choices.has(key); });
  };
  const bool may_be_wavy = dataset.train.inputs.columns <= kMostWavyInputs;
  return !has_all({"decay", "dropout", "epochs"}) ||
         !(choices.has("weights") ||
           (choices.has("hidden") && (!may_be_wavy || has_all({"activation", "init"}))));
}

TableFigures size_of_table(const Dataset& dataset) {
  return {dataset.train.size(), dataset.coding.inputs.size() + dataset.coding.features.size()};
}

TableFigures figures_of_table(const Dataset& dataset) {
  constexpr std::size_t kFewestRowsForAPilot = 50;
  TableFigures table = size_of_table(dataset);
  const Baselines baselines(dataset);
  if (baselines.constant() == 0) return table;
  double miss = baselines.neighbour();
  // Of two classes, a nearest row that is always wrong tells as much as one that is always right.
  if (dataset.coding.task == Task::classify && dataset.train.targets.columns == 1)
    miss = std::min(miss, 1 - miss);
  const double neighbour = std::min(1.0, miss / baselines.constant());
  table.noise = hundredths(neighbour);
  if (table.rows < kFewestRowsForAPilot) return table;
  const Baselines::Pilot pilot = baselines.pilot();
  // The neighbour's miss holds the noise of two rows, and the pilot's that of one.
  table.noise = hundredths(std::min(neighbour, 2 * pilot.held_out));
  table.clutter = hundredths(neighbour) - table.noise;
  table.wavy = dataset.train.inputs.columns <= kMostWavyInputs && pilot.learned > neighbour + 0.05;
  return table;
}

Settings defaults_for_a_table(const TableFigures& table, Task task) {
  const TableSize size = size_for(table.rows);
  Settings usual;
  usual.network.hidden = {size.width, size.width};
  usual.network.activation = {table.wavy ? Activation::tanh : Activation::relu};
  usual.network.init = {table.wavy ? Init::Kind::spread : Init::Kind::xavier};
  usual.learning = {
      .optimizer = Optimizer::adam,
      .eta = 0.01F,
      .decay = table.wavy ? 0 : decay_for(table, task),
      .l1 = one_digit(table.clutter / static_cast<double>(std::max<std::size_t>(table.rows, 2'000))),
      .batch = size.batch,
      .shuffle = true,
      .schedule = {Schedule::Kind::cosine},
      .dropout = table.columns >= 5 && table.noise >= 0.1 ? size.dropout : 0};
  usual.learning.epochs = epochs_for(table, usual.learning);
  return usual;
}

void suit_table_defaults(Settings& settings, const Choices& choices) {
  NetworkSettings& network = settings.network;
  Learning& learning = settings.learning;
  const double share = bearable_share_of_penalty(network);
  if (!choices.has("decay")) learning.decay = one_digit(share * learning.decay);
  if (!choices.has("l1")) learning.l1 = choices.has("decay") ? 0 : one_digit(share * learning.l1);
  if (!choices.has("dropout") && !suits_dropout(settings)) learning.dropout = 0;
  if (!choices.has("eta") && learning.optimizer == Optimizer::adam && learning.batch < 16)
    learning.eta = 0.001F;
  if (!choices.has("init") && network.hidden.size() > 2 &&
      network.activation == std::vector{Activation::relu})
    network.init = {Init::Kind::he};
}

std::string reason_for_defaults(const TableFigures& table, const Settings& settings, const Choices& choices) {
  Names keys{"hidden", "decay", "dropout", "epochs"};
  if (table.clutter > 0 && !choices.has("decay")) keys.insert(keys.begin() + 2, "l1");
  if (table.wavy) keys.insert(keys.begin() + 1, {"activation", "init"});
  if (settings.network.weights)
    std::erase_if(
        keys, [](const std::string& key) { return key == "hidden" || key == "activation" || key == "init"; });
  if (!suits_dropout(settings)) std::erase(keys, "dropout");
  std::erase_if(keys, [&](const std::string& key) { return choices.has(key); });
  if (keys.empty()) return "";
  Names figures{counted(table.rows, "row"), counted(table.columns, "column"),
                "noise " + short_text(table.noise)};
  if (table.clutter > 0) figures.push_back("clutter " + short_text(table.clutter));
  if (table.wavy) figures.emplace_back("waves");
  return fmt::format("{} follow from {}", fmt::join(keys, ", "), fmt::join(figures, ", "));
}

}  // namespace mlpviz
