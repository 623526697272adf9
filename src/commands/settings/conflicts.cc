#include "commands/settings/conflicts.h"

#include <algorithm>

#include "commands/settings/defaults.h"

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
    return choices.has(key) && choices.rank_of(key) < winner;
  };
  const bool new_formula =
      choices.rank_of("formula") == winner && choices.find("formula", winner - 1) != nullptr;
  if (own_columns || new_formula || displaced("data") || displaced("formula") || displaced("rows")) {
    choices.drop_below(
        winner, {"data", "formula", "rows", "columns", "test_data", "inputs", "target", "task", "class_names",
                 "class_weights", "levels", "target_levels", "scale", "test_split", "title", "data_checksum",
                 "test_data_checksum", "patterns_checksum"});
  }
  for (const std::string_view key : {"split", "migrated_from"}) drop_displaced_rows(choices, key);
  choices.drop_below(choices.rank_of("test_data"), {"test_split"});
  choices.drop_below(choices.rank_of("levels"), {"target_levels"});
}

// A problem's network and its way of learning were meant for its own targets.
void drop_displaced_by_autoencoding(Choices& choices) {
  const auto autoencodes = [&](Rank highest) {
    const Choice* choice = choices.find("autoencode", highest);
    return choice != nullptr && choice->alone().data.autoencode;
  };
  const Rank rank = choices.rank_of("autoencode");
  if (!autoencodes(rank) || autoencodes(rank - 1)) return;
  std::erase_if(choices.all, [&](const Choice& choice) {
    return choice.rank < rank &&
           (choice.setting->group == Group::network || choice.setting->group == Group::learning);
  });
}

void add_default_output(Choices& choices, Activation output) {
  choices.add_default("output_activation",
                      [output](Settings& settings) { settings.network.output_activation = output; });
}

// New weights take the place of given ones, whose shape stays as the default.
void drop_displaced_weights(Choices& choices) {
  const Choice* weights = choices.find("weights");
  if (weights == nullptr) return;
  const Rank rank = std::max({weights->rank, choices.rank_of("init"), choices.rank_of("hidden")});
  const NetworkSettings shape = with_shape_of_weights(weights->alone().network);
  choices.drop_below(rank, {"weights"});
  if (choices.has("weights")) return;

  std::vector<Activation> activation = shape.activation;
  if (std::equal(activation.begin() + 1, activation.end(), activation.begin())) activation.resize(1);
  choices.add_default("hidden",
                      [hidden = shape.hidden](Settings& settings) { settings.network.hidden = hidden; });
  if (!shape.hidden.empty())
    choices.add_default("activation",
                        [activation](Settings& settings) { settings.network.activation = activation; });
  add_default_output(choices, shape.output_activation);
}

// `activation: step` applies to the output layer too.
void spread_step(Choices& choices) {
  const Choice* hidden = choices.find("activation");
  if (hidden == nullptr) return;
  const Choice* output = choices.find("output_activation");
  const bool steps = hidden->alone().network.activation.back() == Activation::step;
  if (steps || (output != nullptr && output->alone().network.output_activation == Activation::step))
    choices.drop_below(hidden->rank, {"output_activation"});
  if (steps) add_default_output(choices, Activation::step);
}

void drop_displaced_frames(Choices& choices) {
  const Rank pacing = winning_rank(choices, {"frames", "seconds", "frame_epochs", "frame_every"});
  choices.drop_below(pacing, {"frames", "seconds"});
  choices.drop_below(std::max(pacing, choices.rank_of("spacing")), {"frame_epochs", "frame_every"});
  choices.drop_below(choices.rank_of("video"), {"frame_format"});
}

}  // namespace

void drop_displaced(Choices& choices) {
  drop_displaced_data(choices);
  drop_displaced_by_autoencoding(choices);
  drop_displaced_weights(choices);
  spread_step(choices);
  drop_displaced_frames(choices);
}

}  // namespace mlpviz
