#include "mlpviz/problem.h"

#include <nlohmann/json.hpp>

#include "commands/settings/checks.h"
#include "commands/settings/defaults.h"
#include "commands/settings/experiment.h"
#include "commands/settings/problem_settings.h"
#include "commands/settings/training.h"
#include "core/model/checks.h"
#include "core/views/view.h"

namespace mlpviz {
namespace {

// Weights that came without columns get them from the data, as those of a typed file do.
Assignment starting_from(const Model& model) {
  with_context("--weights", [&] { check_model(model.network, model.coding); });
  return [model](Settings& settings) {
    settings.network.weights = model.network;
    if (model.coding != plain_coding(model.network.inputs(), model.network.outputs()))
      settings.network.coding = model.coding;
  };
}

Choices choices_with(Options options, const InMemory& memory) {
  options.append_range(flags_for(memory));
  Choices choices = problem_choices(take_option(options, problem_option().name));
  if (memory.weights != nullptr) {
    if (take_option(options, "weights")) refuse("--weights is given twice, as a file and in memory");
    choices.all.push_back({&setting_for_key("weights"), nullptr, kTyped, "--weights",
                           std::make_shared<Assignment>(starting_from(*memory.weights))});
  }
  return with_tables(choices_over(std::move(choices), std::move(options), kTrain), memory);
}

}  // namespace

void check_option_names(const Options& options, const OptionInfos& known, std::string_view topic) {
  for (const Option& option : options) {
    if (std::ranges::contains(known, option.name, &OptionInfo::name)) continue;
    Names names;
    for (const OptionInfo& info : known) names.push_back(info.name);
    refuse("--{} is not among the settings of {}.{}", option.name, topic, suggestion(option.name, names));
  }
}

OptionInfos problem_options() {
  OptionInfos infos{problem_option()};
  for (OptionInfo& info : options_of(kTrain)) {
    if (setting_for_flag(info.name, kTrain).group <= Group::learning || info.name == "threads")
      infos.push_back(std::move(info));
  }
  return infos;
}

Problem problem_from(const Options& options, const InMemory& memory) {
  static const OptionInfos known = problem_options();
  check_option_names(options, known, "a problem's data, network or learning");
  Names notes;
  Choices choices = choices_with(options, memory);
  Experiment experiment =
      chosen_experiment(choices, kTrain, {.note = [&](std::string_view note) { notes.emplace_back(note); }});
  choices.memory = {};
  const auto kept =
      std::make_shared<const ProblemSettings>(std::move(choices), std::move(experiment.settings));
  const Settings& settings = kept->settings;
  const Patterns& patterns = experiment.dataset.train;
  Network network = starting_network(settings.network, patterns.inputs.columns, patterns.targets.columns);
  return {std::move(network),
          std::move(experiment.dataset),
          settings.learning,
          settings.pictures,
          std::move(notes),
          settings.output.threads,
          kept};
}

Problem problem(std::string_view name, Options options) {
  options.push_back({problem_option().name, std::string(name)});
  return problem_from(options);
}

const ProblemSettings& settings_of(const Problem& problem) {
  if (!problem.settings) refuse("this problem has no settings, as it does not come from problem_from");
  return *problem.settings;
}

std::string settings_text(const Problem& problem) {
  return json_text(settings_json(settings_of(problem).settings, problem.dataset));
}

OptionInfos picture_options_in_memory(bool animated) {
  const Names of_frames{"frames", "spacing", "frame-epochs", "frame-every", "video", "fps", "seconds"};
  OptionInfos infos = options_of(kTrain);
  std::erase_if(infos, [&](const OptionInfo& info) {
    return info.group != name_of(Group::pictures) || info.name == "format" ||
           (!animated && std::ranges::contains(of_frames, info.name));
  });
  Names& views = std::ranges::find(infos, "views", &OptionInfo::name)->words;
  for (const View& view : all_views()) views.emplace_back(view.name);
  return infos;
}

OptionInfos picture_options() { return picture_options_in_memory(false); }

PictureSettings checked_pictures(const Problem& problem, const Options& options, const PictureSettings& usual,
                                 const Monitor& monitor) {
  const ProblemSettings& own = settings_of(problem);
  Choices choices = own.choices;
  // A stored run spells out how many frames it had, if any.
  if (choices.has("patterns_checksum")) choices.drop_below(kTyped, {"frames", "frame_epochs", "frame_every"});
  choices = choices_over(std::move(choices), options, kTrain);
  Settings settings = own.settings;
  settings.pictures = pictures_for(choices, settings, usual);
  check_pictures(settings.pictures, problem.dataset, choices);
  suit_pictures(settings, problem.dataset, choices, monitor);
  refuse_unused_flags(settings, problem.dataset, choices);
  return settings.pictures;
}

PictureOptions pictures_of(const Problem& problem, const Options& options, const Monitor& monitor) {
  check_option_names(options, picture_options(), "a picture");
  return checked_pictures(problem, options, {}, monitor);
}

}  // namespace mlpviz
