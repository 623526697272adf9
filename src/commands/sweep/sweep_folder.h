// The tables in a sweep's folder.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "commands/sweep/statistics.h"

namespace mlpviz {

// runs.csv, groups.csv, curves.csv and summary.json; for a shard or a partial sweep, also the ledger.
void write_sweep_tables(const SweepPlan& plan, const SweepRuns& runs, const SweepSummary& summary,
                        const std::filesystem::path& folder);

// summary.json. `out` is for a caller who cannot know which folder was chosen.
std::string sweep_summary_text(const SweepPlan& plan, const SweepSummary& summary,
                               const std::optional<std::filesystem::path>& out = {});

// The ledger says which runs a folder holds, with all that merging needs of each: quartiles cannot be merged.
inline constexpr std::string_view kLedger = "ledger.csv";

// Fills in the ledger's runs, which must be among those that `runs` awaits, and returns how many they are.
std::size_t read_ledger(const std::filesystem::path& folder, const Shard& shard, SweepRuns& runs);

}  // namespace mlpviz
