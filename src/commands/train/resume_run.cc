#include "commands/train/resume_run.h"

#include "commands/animation/stored_run.h"
#include "commands/report/terminal_text.h"
#include "commands/settings/defaults.h"
#include "commands/settings/training.h"
#include "core/base/numbers.h"
#include "core/views/frame_composer.h"

namespace mlpviz {
namespace {

std::optional<std::filesystem::path> video_in(const std::filesystem::path& folder) {
  for (const std::filesystem::path name : files_of_earlier_run(folder)) {
    const std::string ending = lowercase(name.extension().string());
    if (ending == ".mp4" || ending == ".gif") return folder / name;
  }
  return std::nullopt;
}

// With the settings of its own command. run.json has all but the video.
Experiment reopened(SavedState& state, Options options) {
  const Monitor without_notes;
  const Json stored = read_json(state.description());
  Experiment experiment = reopen_experiment(state.description(), std::move(options), kTrain, without_notes);
  Settings& settings = experiment.settings;
  if (!experiment.old_faults.training.empty())
    throw InputError(unrepeatable_text(state.folder(), experiment.old_faults));
  if (stored.value("patterns_checksum", Json()) != settings.record.patterns_checksum.value_or(""))
    refuse("the patterns are not those that {} was trained on, so it cannot go on", state.folder().string());
  settings.output.out = state.folder();
  const auto video = take_video(state);
  settings.pictures.video = video || state.is_unfinished() ? video : video_in(state.folder());
  if (settings.pictures.video && !stored.contains("frame_format")) settings.pictures.formats.clear();
  return experiment;
}

void check_can_end_at(Epoch limit, Epoch reached, const Learning& learning, const SavedState& state) {
  const std::string anew = fmt::format("`mlpviz train {} --epochs {}` trains anew",
                                       flag_text({"problem", state.description().string()}), limit);
  if (limit < reached) {
    refuse("--epochs: the run has had {} already, and cannot go back; {}", counted(reached, "epoch"), anew);
  }
  if (with_epoch_limit(learning, limit).schedule != learning.schedule) {
    refuse(
        "--epochs: the {} schedule falls over the limit of {}, so another limit changes the rates of the "
        "past epochs; {}",
        name_of(learning.schedule.kind), counted(learning.epochs, "epoch"), anew);
  }
}

void change_limit(Experiment& experiment, Epoch limit) {
  OutputSettings& output = experiment.settings.output;
  Epoch& epochs = experiment.settings.learning.epochs;
  const bool chosen = output.log_every_chosen || output.log_every != usual_log_every(experiment, epochs);
  const Epoch usual = usual_log_every(experiment, limit);
  if (!chosen) output.log_every = usual;
  output.log_every_chosen = chosen && output.log_every == usual;
  // A run without epochs has no error curve among its usual views.
  const Network network =
      starting_network(experiment.settings.network, experiment.dataset.train.inputs.columns,
                       experiment.dataset.train.targets.columns);
  const Subject subject{experiment.settings.learning, experiment.dataset, network};
  Names& views = experiment.settings.pictures.views;
  const bool has_usual_views = views == views_for({}, subject);
  epochs = limit;
  if (has_usual_views) views = views_for({}, subject);
}

// Nothing where training must start again.
std::optional<Resumption> resumption_of(std::optional<SavedRun>&& saved, const SavedState& state,
                                        Epoch old_interval, const Experiment& experiment,
                                        const Monitor& monitor) {
  const Settings& settings = experiment.settings;
  if (!saved) {
    monitor.note("No weights are saved to go on from, so training starts at epoch 0.");
    return std::nullopt;
  }
  if (settings.output.log_every % old_interval != 0) {
    monitor.note(fmt::format(
        "Under the new limit the log has a row every {} instead of {}, so training starts at epoch 0.",
        counted(settings.output.log_every, "epoch"), grouped_text(old_interval)));
    return std::nullopt;
  }
  monitor.note(fmt::format("Going on after {}.", counted(saved->trainer.run.epoch, "epoch")));
  suit_trend(saved->trainer, saved->logged, experiment.dataset, settings.learning);
  return Resumption{std::move(*saved), &state};
}

}  // namespace

Epoch usual_log_every(const Experiment& experiment, Epoch limit) {
  return usual_log_interval(limit, experiment.dataset);
}

std::optional<TrainedRun> resume_run(const std::filesystem::path& folder, Options options,
                                     const Monitor& monitor) {
  const auto typed_limit = take_option(options, "epochs");
  SavedState state(folder, "run.json");
  const RunEnding ending = state.is_unfinished() ? RunEnding() : read_ending(folder);
  const bool is_finished = !state.is_unfinished() && ending.status != Status::interrupted;
  if (is_finished && !typed_limit) return std::nullopt;

  state.read();
  Experiment experiment = reopened(state, std::move(options));
  const Settings& settings = experiment.settings;
  std::optional<SavedRun> saved = take_saved_run(state);
  const Epoch old_interval = settings.output.log_every;
  Epoch limit = settings.learning.epochs;
  if (typed_limit) limit = settings_from(choices_from({{"epochs", *typed_limit}}, kTrain)).learning.epochs;
  if (limit != settings.learning.epochs) {
    check_can_end_at(limit, saved ? saved->trainer.run.epoch : ending.epochs, settings.learning, state);
    change_limit(experiment, limit);
  } else if (is_finished) {
    return std::nullopt;
  }

  if (is_finished && ending.status != Status::epoch_limit) {
    monitor.note(fmt::format("The run's status is {} after {}, so it ends there under the new limit too.",
                             name_of(ending.status), counted(ending.epochs, "epoch")));
  }
  std::optional<Resumption> resumption =
      resumption_of(std::move(saved), state, old_interval, experiment, monitor);
  monitor.before_writing();
  monitor.progress("Training", 0);
  StagedFolder staged(StagedFolder::Resuming(), folder);
  state.check_is_current();
  return train_into(staged, experiment, std::move(resumption), monitor);
}

}  // namespace mlpviz
