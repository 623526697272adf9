#include "commands/settings/setting.h"

#include <nlohmann/json.hpp>

namespace mlpviz {
namespace {

Json value_in_effect(const Setting& setting, const Settings& settings, const Dataset& dataset) {
  if (!setting.stored || !setting.why_unused(settings, dataset).empty()) return {};
  static const Settings unset;
  Json value = setting.write(settings);
  return setting.stored_when_unset || value != setting.write(unset) ? value : Json();
}

std::string help_with_default(const Setting& setting) {
  const Json fixed = setting.form == Form::toggle ? Json() : setting.write(Settings{});
  const std::string usual = setting.usual.empty() && !fixed.is_null() ? typed_text(fixed) : setting.usual;
  return usual.empty() ? setting.help : fmt::format("{} Default: {}.", setting.help, usual);
}

}  // namespace

std::string typed_text(const Json& value) {
  if (value.is_object()) return "given";  // weights that stand in the problem file
  if (!value.is_array()) return text_in(value);
  std::string text;
  for (const Json& item : value) text += (text.empty() ? "" : ",") + text_in(item);
  return value.empty() ? "none" : text;
}

const Setting& setting_for_flag(std::string_view flag, Commands command) {
  Names flags;
  for (const Setting& setting : all_settings()) {
    if ((setting.commands & command) == 0) continue;
    if (setting.flag == flag) return setting;
    flags.push_back(setting.flag);
  }
  refuse("--{} is not a flag of this command.{}", flag, suggestion(flag, flags));
}

const Setting& setting_for_key(std::string_view key) {
  const auto found = std::ranges::find(all_settings(), key, &Setting::key);
  if (found != all_settings().end()) return *found;
  Names keys;
  for (const Setting& setting : all_settings()) keys.push_back(setting.key);
  refuse("the key '{}' is not a setting.{}", key, suggestion(key, keys));
}

OptionInfos options_of(Commands command) {
  OptionInfos infos;
  for (const Setting& setting : all_settings()) {
    if ((setting.commands & command) == 0) continue;
    infos.push_back({setting.flag, name_of(setting.group), setting.placeholder, help_with_default(setting),
                     setting.words, setting.form == Form::repeatable, setting.form == Form::path});
  }
  return infos;
}

Json settings_json(const Settings& settings, const Dataset& dataset) {
  Json object = Json::object();
  for (const Setting& setting : all_settings()) {
    if (Json value = value_in_effect(setting, settings, dataset); !value.is_null()) {
      object[setting.key] = std::move(value);
    }
  }
  return object;
}

Options settings_as_flags(const Settings& settings, const Dataset& dataset, Group group) {
  Options flags;
  for (const Setting& setting : all_settings()) {
    if (setting.group != group || setting.commands == kFileOnly) continue;
    const Json value = value_in_effect(setting, settings, dataset);
    if (value.is_null()) continue;
    if (setting.form != Form::repeatable) {
      flags.push_back({setting.flag, typed_text(value)});
      continue;
    }
    for (const auto& item : value.items()) {
      flags.push_back({setting.flag, (value.is_object() ? item.key() + "=" : "") + text_in(item.value())});
    }
  }
  return flags;
}

Options training_flags(const Settings& settings, const Dataset& dataset) {
  Options all;
  for (const Group group : {Group::data, Group::network, Group::learning}) {
    const Options flags = settings_as_flags(settings, dataset, group);
    all.append_range(flags);
  }
  return all;
}

}  // namespace mlpviz
