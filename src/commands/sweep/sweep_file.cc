#include "commands/sweep/sweep_file.h"

#include <map>

#include "commands/settings/path_settings.h"
#include "commands/settings/version_1.h"
#include "commands/sweep/variations.h"
#include "core/base/numbers.h"
#include "core/model/limits.h"
#include "io/data/streams.h"
#include "io/files/json_values.h"
#include "io/store/paths.h"

namespace mlpviz {
namespace {

Json flags_json(const Options& flags) {
  Json list = Json::array();
  for (const Option& flag : flags) list.push_back(flag.name + "=" + flag.value);
  return list;
}

Options flags_in(const Json& list) {
  Options flags;
  for (const std::string& flag : items_in(list)) {
    const std::size_t equals = flag.find('=');
    flags.push_back({flag.substr(0, equals), flag.substr(equals + 1)});
  }
  return flags;
}

Json combination_json(const Combination& combination, const Derivation& derivation) {
  return {{"base", derivation.base},
          {"changes", derivation.changes},
          {"flags", flags_json(combination.flags)},
          {"seeded", combination.seeded}};
}

Json sweep_json(const SweepFile& sweep) {
  const SweepPlan& plan = sweep.plan;
  Json document = new_document("sweep");
  document["name"] = plan.name;
  document["title"] = plan.pictures.title;
  document["charts"] = plan.pictures.frames > 0;
  document["shared"] = flags_json(plan.shared);
  document["vary"] = Json::object();
  for (const Variation& variation : plan.variations) document["vary"][variation.name] = variation.values;
  document["seeds"] = seeds_text(plan.seeds);
  if (sweep.shard) document["shard"] = sweep.shard->text();
  document["curve_epochs"] = plan.curve_epochs;
  document["bases"] = sweep.bases;
  Json& combinations = document["combinations"];
  for (std::size_t k = 0; k < plan.combinations.size(); ++k)
    combinations.push_back(combination_json(plan.combinations[k], sweep.derivations[k]));
  return document;
}

const Json& object_in(const Json& value) {
  if (!value.is_object()) refuse("expected an object, in braces");
  return value;
}

std::vector<Variation> variations_in(const Json& object) {
  std::vector<Variation> variations;
  for (const auto& item : object_in(object).items())
    variations.push_back({item.key(), items_in(list_in(item.value()))});
  return variations;
}

std::vector<Epoch> curve_epochs_in(const Json& list) {
  std::vector<Epoch> epochs;
  for (const std::string& item : items_in(list))
    epochs.push_back(count_in(item, epochs.empty() ? 0 : epochs.back() + 1, kMostEpochs));
  return epochs;
}

void add_combination(SweepFile& sweep, const Json& object) {
  const Derivation derivation{
      read_key(object, "base", [&](const Json& value) { return count_in(value, 0, sweep.bases.size() - 1); }),
      read_key(object, "changes", object_in)};
  Settings settings;
  for (const char* key : {"epochs", "stop"}) {
    const Json& holder = derivation.changes.contains(key) ? derivation.changes : sweep.bases[derivation.base];
    read_key(holder, key, [&](const Json& value) { setting_for_key(key).read(value, settings); });
  }
  sweep.plan.combinations.push_back({read_key(object, "flags", flags_in),
                                     read_key(object, "seeded", switch_in), settings.learning.epochs,
                                     settings.learning.stop});
  sweep.derivations.push_back(derivation);
}

void read_presentation(SweepPlan& plan, const Json& base) {
  Settings settings;
  for (const auto& item : base.items()) {
    const Setting& setting = setting_for_key(item.key());
    if (setting.group > Group::learning)
      with_context(item.key(), [&] { setting.read(item.value(), settings); });
  }
  plan.pictures = settings.pictures;
  plan.output = settings.output;
}

void change_flag_paths(SweepPlan& plan, const PathChange& change) {
  change_paths(plan.shared, change);
  for (Combination& combination : plan.combinations) change_paths(combination.flags, change);
}

void resolve_paths(SweepFile& sweep, bool is_old, const std::filesystem::path& folder) {
  const auto from_here = [&](std::string_view, const std::string& text) { return path_in(text, folder); };
  for (Json& base : sweep.bases) change_paths(base, from_here);
  if (!is_old) return change_flag_paths(sweep.plan, from_here);
  for (Json& base : sweep.bases) migrate_settings(base);
  for (std::size_t k = 0; k < sweep.derivations.size(); ++k) {
    Json keys = sweep.bases[sweep.derivations[k].base];
    keys.merge_patch(sweep.derivations[k].changes);
    migrate_flags(sweep.plan.combinations[k].flags, keys);
  }
}

SweepFile sweep_in(const Json& document, const std::filesystem::path& folder) {
  check_document(document, "sweep");
  SweepFile sweep;
  SweepPlan& plan = sweep.plan;
  for (const Json& base : read_key(document, "bases", list_in)) sweep.bases.push_back(object_in(base));
  read_presentation(plan, sweep.bases.front());
  plan.name = std::filesystem::path(read_key(document, "name", text_in)).filename();
  plan.pictures.title = read_key(document, "title", text_in);
  if (!read_key(document, "charts", switch_in)) plan.pictures.frames = 0;
  plan.shared = read_key(document, "shared", flags_in);
  plan.variations = read_key(document, "vary", variations_in);
  plan.seeds = read_key(document, "seeds", [](const Json& value) { return seeds_in(text_in(value)); });
  plan.curve_epochs = read_key(document, "curve_epochs", curve_epochs_in);
  if (document.contains("shard"))
    sweep.shard = read_key(document, "shard", [](const Json& value) { return shard_in(text_in(value)); });
  for (const Json& object : read_key(document, "combinations", list_in))
    with_context("combinations", [&] { add_combination(sweep, object); });

  double varied = 1;
  for (const Variation& variation : plan.variations) varied *= static_cast<double>(variation.values.size());
  if (varied != static_cast<double>(plan.combinations.size()))
    refuse("'vary' makes {} combinations, but {} are listed", varied, plan.combinations.size());
  check_sweep_size(plan.combinations.size(), plan.seeds.size(), plan.curve_epochs.size());
  resolve_paths(sweep, is_version_1(document), folder);
  return sweep;
}

}  // namespace

Json sweep_settings_json(Settings settings, const Dataset& dataset) {
  settings.network.weights_file.reset();
  Json object = settings_json(settings, dataset);
  for (const Setting& setting : all_settings()) {
    if (setting.commands != kFileOnly && (setting.commands & kSweep) == 0) object.erase(setting.key);
  }
  return object;
}

Json changes_between(const Json& base, const Json& settings) {
  Json changes = Json::object();
  for (const auto& item : settings.items()) {
    if (!base.contains(item.key()) || base[item.key()] != item.value()) changes[item.key()] = item.value();
  }
  for (const auto& item : base.items()) {
    if (!settings.contains(item.key()) && item.key() != "rows") changes[item.key()] = nullptr;
  }
  return changes;
}

SweepFile stored_in(const std::filesystem::path& folder, SweepFile sweep) {
  // Many combinations name the same few files.
  std::map<std::pair<std::string, std::string>, std::filesystem::path> known;
  const auto from_folder = [&](std::string_view setting, const std::string& text) {
    std::filesystem::path& path = known[{std::string(setting), text}];
    return path.empty() ? path = stored_path(setting, path_in(text), folder) : path;
  };
  for (Json& base : sweep.bases) change_paths(base, from_folder);
  change_flag_paths(sweep.plan, from_folder);
  return sweep;
}

SweepPlan with_copies_in(const std::filesystem::path& folder, SweepPlan plan) {
  change_flag_paths(plan, [&](std::string_view setting, const std::string& text) {
    const std::filesystem::path file = path_in(text);
    return setting.ends_with("data") && is_stream(file) ? folder / stored_path(setting, file, folder) : file;
  });
  return plan;
}

std::string sweep_text(const SweepFile& stored) { return json_text(sweep_json(stored)); }

std::optional<std::filesystem::path> find_sweep_file(const std::filesystem::path& path) {
  std::error_code unreadable;
  std::filesystem::path file = is_directory(path, unreadable) ? path / "sweep.json" : path;
  if (file.filename() == "sweep.json" && is_regular_file(file, unreadable)) return file;
  return std::nullopt;
}

SweepFile read_sweep(const std::filesystem::path& file) {
  const Json document = read_json(file);
  return with_context(file.string(), [&] { return sweep_in(document, file.parent_path()); });
}

std::optional<std::string> first_difference(const SweepFile& one, const SweepFile& other) {
  const auto comparable = [](const SweepFile& sweep) {
    Json document = sweep_json(sweep);
    for (const char* key : {"shard", "shared"}) document.erase(key);
    for (Json& base : document["bases"]) {
      for (const char* key : {"data", "test_data"}) base.erase(key);
    }
    for (Json& combination : document["combinations"]) combination.erase("flags");
    return document;
  };
  const Json patch = Json::diff(comparable(one), comparable(other));
  if (patch.empty()) return std::nullopt;
  return patch.front()["path"].get<std::string>().substr(1);
}

}  // namespace mlpviz
