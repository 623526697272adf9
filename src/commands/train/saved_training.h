// Trains one run with its log, and saves its state as it goes.
#pragma once

#include <optional>

#include "commands/settings/experiment.h"
#include "commands/train/packing.h"
#include "commands/train/run_folder.h"
#include "io/store/saved_state.h"

namespace mlpviz {

// Where a run goes on, with the state that has its log so far.
struct Resumption {
  SavedRun run;
  const SavedState* state = nullptr;
};

// Nothing if the state is of the time before the first save.
std::optional<SavedRun> take_saved_run(SavedState& state);

// The video that the saved command was to write.
std::optional<std::filesystem::path> take_video(SavedState& state);

class SavedTraining {
 public:
  // From here on, the folder can be resumed.
  SavedTraining(const Experiment& experiment, StagedFolder& folder, std::optional<Resumption>&& resumption);

  // Trains until the end or a stop, and leaves the log in the folder's draft.
  Recording train(const Monitor& monitor);

 private:
  void copy_log(const SavedState& earlier, const std::string& name);
  Json content(std::optional<TrainerState> trainer) const;

  const Experiment& experiment_;
  StateWriter state_;
  Json video_;
  std::optional<TrainerState> start_;
  std::vector<Score> logged_;
};

}  // namespace mlpviz
