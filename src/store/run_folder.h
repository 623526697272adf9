#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/settings.h"
#include "model/summary.h"
#include "store/csv.h"

namespace mlpviz {

// Where a run folder keeps a table that came from standard input.
inline constexpr std::string_view kStoredInput = "stdin.data";

// The files that these settings will write, with the first frame standing for all.
std::vector<std::string> run_file_names(const Settings& settings, const Dataset& dataset);

// Those of them that hold pictures or tell of them.
std::vector<std::string> film_file_names(const PictureSettings& pictures);

// Names a table from standard input relative to the folder, and other data files by their absolute paths.
DataSettings with_stored_paths(DataSettings data, bool has_standard_input);

// The settings as a folder stores them: given weights and `standard_input` are written into it and named
// relative to it, and other data files by their absolute paths.
Settings store_sources(Settings settings, const std::optional<std::string>& standard_input,
                       const std::filesystem::path& folder);

// run.json.
std::string run_text(const Settings& stored, const Dataset& dataset);

// summary.json. `out` is for a caller who cannot know which folder was chosen.
std::string summary_text(const RunSummary& summary, const std::optional<std::filesystem::path>& out = {});

// Streams errors.csv, and weights.csv if the settings ask for it.
class RunLog {
 public:
  static constexpr std::size_t kMostPatternColumns = 16;

  RunLog(const std::filesystem::path& folder, const OutputSettings& output);

  // `each_pattern` is empty for more than kMostPatternColumns patterns.
  void add(const Snapshot& snapshot, std::span<const Metrics> each_pattern);
  void finish();

 private:
  void write_headers(const Snapshot& snapshot, std::size_t patterns);

  CsvFile errors_;
  std::optional<CsvFile> weights_;
  std::vector<std::size_t> figure_columns_;  // places among the score's figures
};

}  // namespace mlpviz
