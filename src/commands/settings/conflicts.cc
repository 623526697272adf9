#include "commands/settings/conflicts.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "io/files/json_values.h"

namespace mlpviz {
namespace {

// The highest rank among rivals.
Rank winning_rank(const Choices& choices, std::initializer_list<std::string_view> rivals) {
  Rank highest = kUnchosen;
  for (const std::string_view key : rivals) highest = std::max(highest, choices.rank_of(key));
  Names winners;
  for (const std::string_view key : rivals) {
    if (highest != kUnchosen && choices.rank_of(key) == highest) winners.push_back(choices.place_of(key));
  }
  if (winners.size() > 1) refuse("{} exclude each other; give one of them", listed(winners, "and"));
  return highest;
}

// Listed rows, and the way in which an earlier release read the data, belong to the data settings that they
// came with. Those may only be told where a file is now.
void drop_displaced_rows(Choices& choices, std::string_view key) {
  const Rank rank = choices.rank_of(key);
  const bool displaced = std::ranges::any_of(choices.all, [&](const Choice& choice) {
    const Setting& setting = *choice.setting;
    const bool moves_a_file = setting.form == Form::path && choices.find(setting.key, rank) != nullptr;
    return choice.rank > rank && setting.group == Group::data && !moves_a_file;
  });
  if (displaced) choices.drop_below(rank + 1, {key});
}

// Patterns of another kind take the place of a problem's, and of all that describes those.
void drop_displaced_data(Choices& choices) {
  const Rank winner = winning_rank(choices, {"data", "formula", "rows"});
  const Rank columns = choices.rank_of("columns");
  const bool own_columns = columns != kUnchosen && columns < winner && choices.rank_of("rows") != winner &&
                           choices.find("data", columns) == nullptr;
  const auto displaced = [&](std::string_view key) {
    return choices.find(key) != nullptr && choices.rank_of(key) < winner;
  };
  const bool new_formula =
      choices.rank_of("formula") == winner && choices.find("formula", winner - 1) != nullptr;
  if (own_columns || new_formula || displaced("data") || displaced("formula") || displaced("rows")) {
    choices.drop_below(winner, {"data", "formula", "rows", "columns", "test_data", "inputs", "target", "task",
                                "levels", "target_levels", "scale", "test_split", "title", "data_checksum",
                                "test_data_checksum", "patterns_checksum"});
  }
  for (const std::string_view key : {"split", "migrated_from"}) drop_displaced_rows(choices, key);
  choices.drop_below(choices.rank_of("test_data"), {"test_split"});
  choices.drop_below(choices.rank_of("levels"), {"target_levels"});
}

// The network's shape outlives its given weights.
void add_shape_as_defaults(Choices& choices, const Network& network) {
  std::string hidden;
  std::string activations;
  bool alike = true;
  for (const Layer& layer : std::span(network.layers).first(network.layers.size() - 1)) {
    const std::string comma = hidden.empty() ? "" : ",";
    hidden += comma + std::to_string(layer.neurons());
    activations += comma + name_of(layer.activation);
    alike = alike && layer.activation == network.layers.front().activation;
  }
  choices.add_default("hidden", hidden.empty() ? "none" : hidden);
  if (!hidden.empty())
    choices.add_default("activation", alike ? name_of(network.layers.front().activation) : activations);
  choices.add_default("output_activation", name_of(network.layers.back().activation));
}

void drop_displaced_weights(Choices& choices) {
  const Rank rank = std::max(choices.rank_of("init"), choices.rank_of("hidden"));
  const Choice* weights = choices.find("weights");
  if (weights == nullptr) return;
  if (weights->rank >= rank) {
    choices.drop_below(weights->rank, {"weights"});
    return;
  }
  const Network network = settings_from({{*weights}, {}, {}}).network.weights.value();
  choices.drop_below(rank, {"weights"});
  add_shape_as_defaults(choices, network);
}

bool is_step(const Choice* choice) {
  return choice != nullptr && with_context(choice->place, [&] {
           const std::vector<std::string> names = items_in(*choice->value);
           return !names.empty() && lowercase(names.back()) == name_of(Activation::step);
         });
}

// `activation: step` applies to the output layer too.
void spread_step(Choices& choices) {
  const bool steps = is_step(choices.find("activation"));
  if (steps || is_step(choices.find("output_activation")))
    choices.drop_below(choices.rank_of("activation"), {"output_activation"});
  if (steps) choices.add_default("output_activation", name_of(Activation::step));
}

void drop_displaced_frames(Choices& choices) {
  const Rank pacing = winning_rank(choices, {"frames", "frame_epochs", "frame_every"});
  choices.drop_below(pacing, {"frames"});
  choices.drop_below(std::max(pacing, choices.rank_of("spacing")), {"frame_epochs", "frame_every"});
  choices.drop_below(choices.rank_of("video"), {"frame_format"});
}

}  // namespace

void drop_displaced(Choices& choices) {
  drop_displaced_data(choices);
  drop_displaced_weights(choices);
  spread_step(choices);
  drop_displaced_frames(choices);
}

}  // namespace mlpviz
