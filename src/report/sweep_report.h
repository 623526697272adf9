#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/sweep.h"
#include "report/layout.h"

namespace mlpviz {

// "6,000 runs: 6 combinations with 1,000 seeds each", and whether they are only a part.
std::string sweep_scope(const SweepPlan& plan, const SweepSummary& summary);

struct GroupTable {
  std::vector<TextRow> rows;  // the headings, and then at most `most_groups` groups
  std::string remarks;        // which runs each figure counts, and what is left out
};
GroupTable group_table(const SweepPlan& plan, const SweepSummary& summary, std::size_t most_groups);

// The `train` command that gives this run again.
std::string replay_command(const SweepPlan& plan, const RunRecord& record);

// For the terminal: the settings, the table, the commands that replay a typical and a stuck run, the files.
std::string sweep_report(const SweepPlan& plan, const SweepSummary& summary,
                         const std::filesystem::path& folder);

}  // namespace mlpviz
