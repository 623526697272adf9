// The files in a run's folder.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "commands/settings/settings.h"
#include "core/model/summary.h"
#include "io/data/streams.h"
#include "io/files/csv.h"

namespace mlpviz {

// The files that these settings will write, with the first frame standing for all.
std::vector<std::string> run_file_names(const Settings& settings, const Dataset& dataset);

// The settings as `folder` stores them, with all paths relative to it. Given weights and the `copies` are
// written into its `draft`.
Settings store_sources(Settings settings, const StreamCopies& copies, const std::filesystem::path& folder,
                       const std::filesystem::path& draft);

// run.json.
std::string run_text(const Settings& stored, const Dataset& dataset);

// summary.json. `out` is for a caller who cannot know which folder was chosen.
std::string summary_text(const RunSummary& summary, const std::optional<std::filesystem::path>& out = {});

// Streams errors.csv, and weights.csv if the settings ask for it.
class RunLog {
 public:
  static constexpr std::size_t kMostPatternColumns = 16;

  RunLog(const std::filesystem::path& folder, const OutputSettings& output, const Learning& learning);

  // `each_pattern` is empty for more than kMostPatternColumns patterns.
  void add(const Snapshot& snapshot, std::span<const Metrics> each_pattern);
  void finish();

 private:
  Figures figures_at(const Score& score) const;
  void write_headers(const Snapshot& snapshot, std::size_t patterns);

  Learning learning_;
  CsvFile errors_;
  std::optional<CsvFile> weights_;
  std::vector<std::size_t> figure_columns_;  // places among the score's figures
};

}  // namespace mlpviz
