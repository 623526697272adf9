// The files in a run's folder.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "commands/settings/experiment.h"
#include "core/model/summary.h"
#include "io/files/csv.h"
#include "io/store/saved_state.h"

namespace mlpviz {

// The files that these settings will write, with the first frame standing for all.
std::vector<std::string> run_file_names(const Settings& settings, const Dataset& dataset);

// errors.csv, and weights.csv if the settings ask for it.
Names log_file_names(const OutputSettings& output);

// The settings as `folder` stores them, with all paths relative to it.
Settings stored_settings(Settings settings, const std::filesystem::path& folder);

// run.json.
std::string run_text(const Settings& stored, const Dataset& dataset);

// Hands over the run.json of `folder`, and the given weights and copies of streams that it names.
void describe_run(const Experiment& experiment, const std::filesystem::path& folder,
                  const std::function<void(const std::string& name, std::string_view bytes)>& write);

// summary.json. `out` is for a caller who cannot know which folder was chosen.
std::string summary_text(const RunSummary& summary, const std::optional<std::filesystem::path>& out = {});

// The end of an interrupted command's report.
std::string unfinished_report(const std::filesystem::path& folder);

// Appends the rows of the log files to the saved state.
class RunLog {
 public:
  static constexpr std::size_t kMostPatternColumns = 16;

  // The score at the start decides the columns.
  RunLog(StateWriter& state, const OutputSettings& output, const Learning& learning, const Score& start);

  // `each_pattern` is empty for more than kMostPatternColumns patterns.
  void add(const Snapshot& snapshot, std::span<const Metrics> each_pattern);

 private:
  Figures figures_at(const Score& score) const;
  void write_headers(const Snapshot& snapshot, std::size_t patterns);

  StateWriter& state_;
  Learning learning_;
  Csv errors_;
  std::optional<Csv> weights_;
  std::vector<std::size_t> figure_columns_;  // places among the score's figures
};

}  // namespace mlpviz
