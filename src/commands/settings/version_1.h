// Repeats the runs that release 0.1.0 stored, and says why where that cannot be done.
#pragma once

#include <filesystem>
#include <string>

#include "commands/settings/choices.h"
#include "io/data/load.h"

namespace mlpviz {

// Makes the keys of a run.json, or of a base in sweep.json, say in today's terms what they meant.
void migrate_settings(Json& keys);

// The flags that replay a combination get the defaults that they had, and the paths of its migrated `base`.
void migrate_flags(Options& flags, const Json& base);

// The patterns with the stored checksum, if the folder's split or the flags for comments and letter case lead
// to them; else the patterns of today's rules.
LoadedData load_version_1_data(const Settings& stored, const Demands& demands,
                               const std::filesystem::path& folder);

// What 0.1.0 got wrong in a run. All is empty for a run of a later release.
struct OldFaults {
  std::string training;   // why it now trains to other numbers
  bool accuracy = false;  // it was counted in another way
};

// `settings` are those that the `choices` lead to now.
OldFaults old_faults(const Choices& choices, const Settings& settings, const Dataset& dataset);

// "... cannot be repeated: ..."
std::string unrepeatable_text(const std::filesystem::path& folder, const OldFaults& faults);

}  // namespace mlpviz
