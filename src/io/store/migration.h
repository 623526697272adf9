// Makes the files of version 1 say in today's terms what they meant.
#pragma once

#include <filesystem>
#include <optional>

#include "core/model/settings.h"
#include "io/files/json.h"
#include "mlpviz/options.h"

namespace mlpviz {

bool is_version_1(const Json& document);

// For the keys of a run.json, or of a base in sweep.json.
void migrate_settings(Json& keys);

// The flags that replay a combination get the defaults that they had, and the paths of its migrated `base`.
void migrate_flags(Options& flags, const Json& base);

// The words for a gap, which only the run.json beside a weights.json knew.
void migrate_coding(Coding& coding, const std::filesystem::path& weights_file);

// The split that a run folder's predictions.csv records, if it has one.
std::optional<RowSplit> recorded_split(const std::filesystem::path& folder);

}  // namespace mlpviz
