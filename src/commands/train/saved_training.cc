#include "commands/train/saved_training.h"

#include "commands/settings/training.h"
#include "core/base/numbers.h"
#include "io/store/paths.h"
#include "io/store/saving.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostLoggedScores = 1000;

// A shorter run is soon trained again. Work decides and not time, so that a command always has the same
// files.
bool keeps_its_last_state(const Trainer& trainer) {
  constexpr double kLeastProducts = 1e10;
  const std::size_t in_an_epoch =
      (trainer.network().parameter_count() + 100) * trainer.dataset()->train.size();
  return trainer.status() != Status::interrupted &&
         static_cast<double>(in_an_epoch) * static_cast<double>(trainer.epoch()) >= kLeastProducts;
}

// The path's weights are those of the checkpoints, and are saved once.
Json packed_run(SavedRun run) {
  for (Snapshot& snapshot : run.trainer.recording.history.path) snapshot.network = {};
  return packed(run);
}

}  // namespace

std::optional<SavedRun> take_saved_run(SavedState& state) {
  std::optional<SavedRun> run;
  unpack(state.take("run"), run);
  if (!run) return run;
  Recording& recording = run->trainer.recording;
  for (std::size_t k = 0; k < recording.checkpoints.size(); ++k)
    recording.history.path.at(k).network = recording.checkpoints[k].network;
  return run;
}

std::optional<std::filesystem::path> take_video(SavedState& state) {
  const Json video = state.take("video");
  if (video.is_null()) return std::nullopt;
  // After a move, there may be no place for the copy outside the folder.
  const std::filesystem::path file = path_in(video, state.folder());
  return is_directory(file.parent_path()) ? file : state.folder() / file.filename();
}

SavedTraining::SavedTraining(const Experiment& experiment, StagedFolder& folder,
                             std::optional<Resumption>&& resumption)
    : experiment_(experiment),
      state_(folder, "run.json",
             run_text(stored_settings(experiment.settings, folder.path()), experiment.dataset)) {
  if (const auto& video = experiment.settings.pictures.video)
    video_ = path_text(path_from(folder.path(), *video));
  describe_run(experiment, state_.home(),
               [&](const std::string& name, std::string_view bytes) { state_.append(name, bytes); });
  if (resumption) {
    start_ = std::move(resumption->run.trainer);
    logged_ = std::move(resumption->run.logged);
    std::erase_if(
        logged_, [&](const Score& score) { return score.epoch % experiment.settings.output.log_every != 0; });
    for (const std::string& name : log_file_names(experiment.settings.output))
      copy_log(*resumption->state, name);
  }
  state_.begin(content(start_));
}

// Under a higher limit the log may have fewer rows.
void SavedTraining::copy_log(const SavedState& earlier, const std::string& name) {
  std::string rest;
  earlier.read_blocks(name, [&](std::string_view block) {
    rest += block;
    std::size_t begin = 0;
    for (std::size_t end = 0; (end = rest.find('\n', begin)) != rest.npos; begin = end + 1) {
      const std::string_view row = std::string_view(rest).substr(begin, end + 1 - begin);
      const auto epoch = to_count(row.substr(0, row.find_first_of(",;")));
      if (epoch.value_or(0) % experiment_.settings.output.log_every == 0) state_.append(name, row);
    }
    rest.erase(0, begin);
  });
}

Json SavedTraining::content(std::optional<TrainerState> trainer) const {
  Json document{{"video", video_}};
  if (trainer) document["run"] = packed_run({std::move(*trainer), logged_});
  return document;
}

Recording SavedTraining::train(const Monitor& monitor) {
  const Settings& settings = experiment_.settings;
  const OutputSettings& output = settings.output;
  const Dataset& dataset = experiment_.dataset;
  const bool is_new = !start_;
  Trainer trainer = trainer_for(settings, dataset, std::exchange(start_, std::nullopt));
  RunLog log(state_, output, settings.learning, is_new ? trainer.snapshot().score : logged_.at(0));
  const Logger add_row = [&](const Snapshot& snapshot) {
    const bool few = dataset.train.size() <= RunLog::kMostPatternColumns;
    log.add(snapshot,
            few ? evaluate_each(snapshot.network, dataset.train, dataset.coding, settings.learning.loss)
                : std::vector<Metrics>());
    if (logged_.size() < kMostLoggedScores) logged_.push_back(snapshot.score);
  };
  if (is_new) add_row(trainer.snapshot());

  const auto work = [&](const std::stop_token& pause) {
    train_and_log(trainer, output.log_every, add_row, {monitor.note, monitor.progress, pause});
    return trainer.status() != Status::interrupted;
  };
  work_and_save(work, [&] { state_.save(content(state_of(trainer))); }, output.save_every, monitor.stop);

  // The state never covers the row of the last epoch, which a longer run may not have.
  const Names logs = log_file_names(output);
  if (keeps_its_last_state(trainer))
    state_.write_final({{"run", packed_run({state_of(trainer), logged_})}}, logs);
  Recording recording = finish_run(std::move(trainer), output.log_every, add_row);
  for (const std::string& name : logs) state_.copy_to_draft(name);
  return recording;
}

}  // namespace mlpviz
