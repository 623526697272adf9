// From flags to a run that is ready to be trained.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "commands/settings/choices.h"
#include "commands/settings/version_1.h"
#include "io/data/load.h"
#include "mlpviz/error.h"
#include "mlpviz/monitor.h"

namespace mlpviz {

// --set names a parameter that nothing uses.
class UnknownParameter : public InputError {
 public:
  using InputError::InputError;
};

// A run that is ready to be trained: every setting is known and checked, and the patterns are loaded.
struct Experiment {
  std::string name;  // for its folder
  Settings settings;
  Dataset dataset;
  StreamCopies copies;
  std::vector<std::filesystem::path> sources;  // the files that it was read from
  OldFaults old_faults = {};
};

Experiment prepare_experiment(const Options& options, Commands command, const Monitor& monitor);
Experiment chosen_experiment(const Choices& choices, Commands command, const Monitor& monitor);

// The run.json of a run folder, or that file itself. Refuses anything else.
std::filesystem::path run_file_of(const std::filesystem::path& run);

// The experiment of a run folder or a run.json, with `options` over its settings.
Experiment reopen_experiment(const std::filesystem::path& run, Options options, Commands command,
                             const Monitor& monitor);

// The steps of prepare_experiment, for a command that has many runs on the same data.

// Notes what was read off the data. Refuses a file whose checksum is not the one that the problem names.
LoadedData load_chosen_data(const Choices& choices, const Monitor& monitor);

// With the defaults that suit the data, and checked against it. Flags without effect are left to the caller.
Settings checked_settings(const Choices& choices, const LoadedData& data);

// Refuses a view or an option that cannot apply where it was typed, and leaves it out where a problem has it.
void suit_pictures(Settings& settings, const Dataset& dataset, const Choices& choices,
                   const Monitor& monitor);

void refuse_unused_flags(const Settings& settings, const Dataset& dataset, const Choices& choices);

std::string experiment_name(const Choices& choices, const Settings& settings);
std::vector<std::filesystem::path> experiment_sources(const Choices& choices, const Settings& settings);

}  // namespace mlpviz
