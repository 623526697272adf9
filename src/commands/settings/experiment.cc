#include "commands/settings/experiment.h"

#include <nlohmann/json.hpp>

#include "commands/settings/checks.h"
#include "commands/settings/defaults.h"
#include "commands/settings/training.h"
#include "core/base/text.h"
#include "core/views/frame_composer.h"
#include "core/views/option_checks.h"
#include "io/data/formula_text.h"
#include "io/store/paths.h"
#include "io/store/weights_file.h"

namespace mlpviz {
namespace {

bool has_typed_flag(const Choices& choices, Group group) {
  return std::ranges::any_of(choices.all, [&](const Choice& choice) {
    return choice.rank == kTyped && choice.setting->group == group;
  });
}

// A typed parameter must be one of the problem's, or be used by a formula.
void check_parameters(const DataSettings& data, const Choices& choices) {
  Settings problem;
  for (const Choice& choice : choices.all) {
    if (choice.rank < kTyped && choice.setting->key == "parameters") choice.apply_to(problem);
  }
  Names known;
  for (const auto& parameter : problem.data.parameters) known.push_back(parameter.first);

  const std::string formulas = data.all_formulas();
  for (const auto& parameter : data.parameters) {
    const std::string& name = parameter.first;
    if (std::ranges::contains(known, name) || mentions(formulas, name)) continue;
    throw UnknownParameter(fmt::format("--set: the problem has no parameter '{}'; it has {}.{}", name,
                                       known.empty() ? "none" : listed(known, "and"),
                                       suggestion(name, known)));
  }
}

void check_file_is_there(const std::optional<std::filesystem::path>& file,
                         const std::optional<std::string>& checksum, std::string_view flag) {
  std::error_code unreadable;
  if (file && checksum && *file != "-" && !exists(*file, unreadable)) {
    refuse("the run's data is not at {}; say where it is now with {}", file->string(), flag);
  }
}

void check_same_file(const std::optional<std::filesystem::path>& file,
                     const std::optional<std::string>& stored, const FileChecksums& found,
                     const std::string& place) {
  if (!file || !stored || stored == found.as_kept || stored == found.as_read) return;
  refuse(
      "{}: {} is not the data that the run had, as its checksum differs; to train on other data, remove this "
      "key",
      place, file->string());
}

// Views that a problem names give way where a flag has changed what they show.
std::vector<std::string> suitable_views(const Names& named, const Subject& subject, const Choices& choices,
                                        const Monitor& monitor) {
  try {
    return with_context("--views", [&] { return views_for(named, subject); });
  } catch (const InputError& error) {
    const bool changed = has_typed_flag(choices, Group::data) || has_typed_flag(choices, Group::network);
    if (choices.rank_of("views") == kTyped || !changed) throw;
    monitor.note(fmt::format("The problem's views give way to the usual ones: {}", error.what()));
  }
  return views_for({}, subject);
}

// Given weights have seen some rows of their own table, which another split would now test on.
bool splits_anew_for(const std::filesystem::path& weights_file, const LoadedData& data) {
  const auto file = run_file_beside(weights_file);
  if (!file) return false;
  const Json run = read_json(*file);
  return data.settings.test_split > 0.0 && data.data_checksums.as_kept &&
         run.value("data_checksum", Json()) == *data.data_checksums.as_kept &&
         run.value("patterns_checksum", Json()) != data.patterns_checksum;
}

Demands demands_of(const Settings& settings, const Choices& choices) {
  const NetworkSettings& network = settings.network;
  Demands demands{network.coding,          std::nullopt,
                  settings.output.threads, network.weights.has_value(),
                  !network.hidden.empty(), choices.memory};
  if (choices.has("output_activation")) demands.output_activation = network.output_activation;
  if (network.weights) demands.output_activation = network.weights->layers.back().activation;
  return demands;
}

}  // namespace

void suit_pictures(Settings& settings, const Dataset& dataset, const Choices& choices,
                   const Monitor& monitor) {
  PictureSettings& pictures = settings.pictures;
  if (pictures.frames == 0 && choices.rank_of("views") != kTyped) return;
  const Network network =
      starting_network(settings.network, dataset.train.inputs.columns, dataset.train.targets.columns);
  const Subject subject{settings.learning, dataset, network, pictures.layer};
  pictures.views = suitable_views(pictures.views, subject, choices, monitor);
  for (const OptionFault& fault : take_faulty_options(pictures, subject)) {
    const std::string key = replaced(fault.option, "-", "_");
    if (choices.rank_of(key) == kTyped) refuse("--{}: {}", fault.option, fault.reason);
    monitor.note(fmt::format("{} is left out: {}.", choices.place_of(key), fault.reason));
  }
}

void refuse_unused_flags(const Settings& settings, const Dataset& dataset, const Choices& choices) {
  if (const auto without_effect = unused_flags(settings, dataset, choices); !without_effect.empty())
    throw InputError(without_effect.begin()->second);
}

LoadedData load_chosen_data(const Choices& choices, const Monitor& monitor) {
  Settings settings = settings_from(choices);
  if (settings.network.coding && !choices.has("gaps")) settings.data.gaps = settings.network.coding->gaps;
  const DataRecord& stored = settings.record;
  if (choices.problem_name.empty() && !settings.data.data && !settings.data.formula) {
    refuse("there is nothing to learn: give --problem, --data or --formula, such as --problem xor");
  }
  check_parameters(settings.data, choices);
  check_file_is_there(settings.data.data, stored.data_checksum, "--data");
  check_file_is_there(settings.data.test_data, stored.test_data_checksum, "--test-data");

  const Demands demands = demands_of(settings, choices);
  LoadedData data = stored.migrated_from && stored.patterns_checksum
                        ? load_version_1_data(settings, demands, choices.problem_files.back().parent_path())
                        : load_data(settings.data, demands);
  check_same_file(settings.data.data, stored.data_checksum, data.data_checksums,
                  choices.place_of("data_checksum"));
  check_same_file(settings.data.test_data, stored.test_data_checksum, data.test_data_checksums,
                  choices.place_of("test_data_checksum"));
  if (stored.patterns_checksum == data.patterns_checksum) {
    data.decisions = stored.decisions;  // run.json spells out the settings, so the data would decide less
  } else if (stored.patterns_checksum && !has_typed_flag(choices, Group::data) &&
             !has_typed_flag(choices, Group::network)) {
    monitor.note("The patterns are not those of the stored run, so the numbers will differ.");
  }
  for (const std::string& decision : data.decisions) monitor.note(decision);
  if (const auto& weights = settings.network.weights_file; weights && splits_anew_for(*weights, data))
    monitor.note(
        "The split is not that of the weights' own run, so they may have been trained on rows that now test "
        "them; --problem with that run's folder keeps its split.");
  if (data.settings.split && !settings.data.split)
    monitor.note(
        "The split is the one in the run's predictions.csv; --data-seed or --test-split draws anew.");
  return data;
}

Settings checked_settings(const Choices& choices, const LoadedData& data) {
  Settings settings = settings_for(choices, data.settings, data.dataset);
  settings.learning = learning_in_effect(settings);
  check_settings(settings, data.dataset, choices);
  settings.record = {data.data_checksums.as_kept, data.test_data_checksums.as_kept, data.patterns_checksum,
                     data.decisions};
  return settings;
}

std::string experiment_name(const Choices& choices, const Settings& settings) {
  if (!choices.problem_name.empty()) return choices.problem_name;
  if (!settings.data.data) return "formula";
  const std::filesystem::path& file = *settings.data.data;
  return file == "-" ? "stdin" : (file.has_filename() ? file : file.parent_path()).stem().stem().string();
}

std::vector<std::filesystem::path> experiment_sources(const Choices& choices, const Settings& settings) {
  std::vector<std::filesystem::path> sources = choices.problem_files;
  for (const auto& file : {settings.data.data, settings.data.test_data, settings.network.weights_file}) {
    if (file) sources.push_back(*file);
  }
  return sources;
}

Experiment prepare_experiment(const Options& options, Commands command, const Monitor& monitor) {
  return chosen_experiment(choices_from(options, command), command, monitor);
}

Experiment chosen_experiment(const Choices& choices, Commands command, const Monitor& monitor) {
  LoadedData data = load_chosen_data(choices, monitor);
  Settings settings = checked_settings(choices, data);
  if ((setting_for_key("views").commands & command) != 0)
    suit_pictures(settings, data.dataset, choices, monitor);
  refuse_unused_flags(settings, data.dataset, choices);
  if (settings.learning.optimizer == Optimizer::nesterov && settings.learning.momentum == 0) {
    monitor.note("Without momentum, nesterov is plain sgd; --momentum 0.9 is usual.");
  }
  // A run.json, which has a checksum, spells out the default too.
  if (choices.rank_of("log_every") > choices.rank_of("patterns_checksum"))
    settings.output.log_every_chosen = true;
  std::string name = experiment_name(choices, settings);
  std::vector<std::filesystem::path> sources = experiment_sources(choices, settings);
  OldFaults faults = old_faults(choices, settings, data.dataset);
  return {std::move(name),        std::move(settings), std::move(data.dataset),
          std::move(data.copies), std::move(sources),  std::move(faults)};
}

std::filesystem::path run_file_of(const std::filesystem::path& run) {
  std::error_code unreadable;
  const std::filesystem::path path = path_in(run);
  std::filesystem::path file = is_directory(path, unreadable) ? path / "run.json" : path;
  if (!is_regular_file(file, unreadable)) refuse("{} is not a run folder with a run.json", run.string());
  return file;
}

Experiment reopen_experiment(const std::filesystem::path& run, Options options, Commands command,
                             const Monitor& monitor) {
  options.push_back({"problem", run_file_of(run).string()});
  return prepare_experiment(options, command, monitor);
}

}  // namespace mlpviz
