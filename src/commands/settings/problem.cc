#include "mlpviz/problem.h"

#include "commands/settings/experiment.h"
#include "commands/settings/training.h"

namespace mlpviz {

Problem problem_from(const Options& options) {
  for (const Option& option : options) {
    if (option.name == problem_option().name || option.name == "threads") continue;
    const Group group = setting_for_flag(option.name, kTrain).group;
    if (group != Group::data && group != Group::network && group != Group::learning)
      refuse("--{} is not about a problem's data, network or learning", option.name);
  }
  Names notes;
  Experiment experiment =
      prepare_experiment(options, kTrain, {.note = [&](std::string_view note) { notes.emplace_back(note); }});
  const Settings& settings = experiment.settings;
  const Patterns& patterns = experiment.dataset.train;
  Network network = starting_network(settings.network, patterns.inputs.columns, patterns.targets.columns);
  return {std::move(network), std::move(experiment.dataset), settings.learning, settings.pictures,
          std::move(notes)};
}

Problem problem(std::string_view name, Options options) {
  options.push_back({problem_option().name, std::string(name)});
  return problem_from(options);
}

}  // namespace mlpviz
