// A sweep's result in words and tables, for the terminal and the page.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "commands/report/terminal_text.h"
#include "commands/sweep/statistics.h"

namespace mlpviz {

// "6,000 runs: 6 combinations with 1,000 seeds each", and whether they are only a part.
std::string sweep_scope(const SweepPlan& plan, const SweepSummary& summary);

struct GroupTable {
  std::vector<TextRow> rows;                     // the headings, the first `most_groups` groups, and the best
  std::string remarks;                           // which runs each figure counts, and what is left out
  std::optional<std::size_t> best_row = {};      // where there are groups to compare
  std::vector<const GroupSummary*> groups = {};  // of the rows below the headings
};
GroupTable group_table(const SweepPlan& plan, const SweepSummary& summary, std::size_t most_groups);

// The `train` command that gives this run again.
std::string replay_command(const SweepPlan& plan, const RunRecord& record);

// For the terminal: the settings, the table, the commands that replay a typical and a failed run, the files.
std::string sweep_report(const SweepPlan& plan, const SweepSummary& summary,
                         const std::filesystem::path& folder);

// A sweep's index.html: the table, the charts and the commands that replay runs. It needs no network.
std::string sweep_html(const SweepPlan& plan, const SweepSummary& summary,
                       const std::vector<std::filesystem::path>& charts);

}  // namespace mlpviz
