#include "commands/settings/choices.h"

#include <nlohmann/json.hpp>
#include <ranges>

#include "commands/settings/available_threads.h"
#include "commands/settings/conflicts.h"
#include "io/files/json_values.h"
#include "io/store/paths.h"

namespace mlpviz {
namespace {

void add_flag(Choices& choices, Options& options, Commands command) {
  const std::string flag = options.front().name;
  const Setting& setting = setting_for_flag(flag, command);
  Json value = setting.form == Form::repeatable ? Json(take_repeated_option(options, flag))
                                                : Json(take_option(options, flag).value());
  if (setting.form == Form::path) value = path_text(value.get<std::string>());
  choices.all.push_back({&setting, std::make_shared<const Json>(std::move(value)), kTyped, "--" + flag});
}

}  // namespace

void Choice::apply_to(Settings& settings) const {
  if (!*assignment) *assignment = with_context(place, [&] { return setting->parse(*value); });
  (*assignment)(settings);
}

Settings Choice::alone() const {
  Settings settings;
  apply_to(settings);
  return settings;
}

const Choice* Choices::find(std::string_view key, Rank highest) const {
  for (const Choice& choice : std::views::reverse(all)) {
    if (choice.setting->key == key && choice.rank <= highest) return &choice;
  }
  return nullptr;
}

Rank Choices::rank_of(std::string_view key) const {
  const Choice* choice = find(key);
  return choice != nullptr ? choice->rank : kUnchosen;
}

std::string Choices::place_of(std::string_view key) const {
  const Choice* choice = find(key);
  return choice != nullptr ? choice->place : "--" + setting_for_key(key).flag;
}

void Choices::add_default(std::string_view key, Assignment assignment) {
  const Setting& setting = setting_for_key(key);
  all.insert(all.begin(), {&setting, nullptr, kDefault, "--" + setting.flag,
                           std::make_shared<Assignment>(std::move(assignment))});
}

void Choices::drop_below(Rank rank, std::initializer_list<std::string_view> keys) {
  std::erase_if(all, [&](const Choice& choice) {
    return choice.rank < rank && std::ranges::contains(keys, choice.setting->key);
  });
}

std::vector<std::string> take_repeated_option(Options& options, std::string_view name) {
  std::vector<std::string> values;
  for (const Option& option : options) {
    if (option.name == name) values.push_back(option.value);
  }
  std::erase_if(options, [&](const Option& option) { return option.name == name; });
  return values;
}

std::optional<std::string> take_option(Options& options, std::string_view name) {
  const std::vector<std::string> values = take_repeated_option(options, name);
  for (const std::string& value : values) {
    if (value != values[0]) refuse("--{} is given twice, as '{}' and as '{}'", name, values[0], value);
  }
  return values.empty() ? std::nullopt : std::optional(values[0]);
}

void add_flags(Choices& choices, Options options, Commands command) {
  while (!options.empty()) add_flag(choices, options, command);
}

Choices choices_over(Choices problem, Options options, Commands command) {
  add_flags(problem, std::move(options), command);
  drop_displaced(problem);
  return problem;
}

Options flags_for(const InMemory& memory) {
  Options flags;
  if (memory.data != nullptr) flags.push_back({"data", std::string(kInMemory)});
  if (memory.test_data != nullptr) flags.push_back({"test-data", std::string(kInMemory)});
  return flags;
}

Choices with_tables(Choices choices, const InMemory& memory) {
  choices.memory = memory;
  // A stored run's checksums are those of its files.
  if (memory.data != nullptr) choices.drop_below(kTyped, {"data_checksum"});
  if (memory.test_data != nullptr) choices.drop_below(kTyped, {"test_data_checksum"});
  return choices;
}

Settings settings_from(const Choices& choices, Settings defaults) {
  defaults.output.threads = available_threads();
  for (const Choice& choice : choices.all) choice.apply_to(defaults);
  return defaults;
}

}  // namespace mlpviz
