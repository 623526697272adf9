// Getting a stored run's history back, by training it again.
#pragma once

#include "commands/settings/experiment.h"
#include "core/train/recording.h"

namespace mlpviz {

// What summary.json says.
struct RunEnding {
  Status status = Status::running;
  Epoch epochs = 0;
  double error = 0;
};

RunEnding read_ending(const std::filesystem::path& folder);

// A run folder, opened to be drawn again.
struct StoredRun {
  std::filesystem::path folder;
  Experiment experiment;
  std::string title = {};  // its own, whatever is typed now
  RunEnding ending = {};
};

// A run that was stored without frames or picture files gets the usual ones, unless `options` choose.
StoredRun open_stored_run(const std::filesystem::path& run, Options options, const Monitor& monitor);

// Trains the run again, as far as it came. If it does not end as stored, a note says so; but a run that an
// earlier release got wrong is refused.
Recording retrace(const StoredRun& run, const Monitor& monitor);

}  // namespace mlpviz
