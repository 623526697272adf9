#include "mlpviz/train.h"

#include "commands/animation/animation_files.h"
#include "commands/report/expectations.h"
#include "commands/settings/experiment.h"
#include "commands/settings/training.h"
#include "commands/train/advice.h"
#include "commands/train/predictions_file.h"
#include "commands/train/resume_run.h"
#include "commands/train/run_folder.h"
#include "commands/train/run_report.h"
#include "io/store/saving.h"
#include "io/store/weights_file.h"

namespace mlpviz {
namespace {

// The figures that --expect can name.
Figures expectable_figures(const RunSummary& summary) {
  Figures figures = figures_of(summary);
  figures.push_back({"seed", static_cast<double>(summary.seed)});
  figures.push_back({"converged", summary.status == Status::converged ? 1.0 : 0.0});
  return figures;
}

void write_results(const Experiment& experiment, const Network& network, const RunSummary& summary,
                   StagedFolder& folder) {
  folder.write_relative([&experiment](const std::filesystem::path& into, const std::filesystem::path& home) {
    describe_run(experiment, home,
                 [&](const std::string& name, std::string_view bytes) { write_file(into / name, bytes); });
  });
  write_file(folder.draft() / "summary.json", summary_text(summary));
  write_file(folder.draft() / "weights.json", weights_text(network, experiment.dataset.coding));
}

// run.json has all but the video, and how far an interrupted run came.
std::string train_command(const Settings& settings, const Outcome& outcome, const StagedFolder& folder) {
  const PictureSettings& pictures = settings.pictures;
  Options flags;
  if (outcome.status == Status::interrupted)
    flags = flags_to_end_at(outcome.last.score.epoch, settings.learning);
  if (pictures.video) flags.push_back({"video", pictures.video->string()});
  if (pictures.video && !pictures.formats.empty()) {
    std::string formats;
    for (const Format format : pictures.formats) formats += (formats.empty() ? "" : ",") + name_of(format);
    flags.push_back({"format", formats});
  }
  return "mlpviz train --problem run.json" + flags_to_repeat(flags, folder);
}

// Writes what follows from the trained network. Each part is safe before the next begins.
Animation write_predictions_and_frames(const Experiment& experiment, const Recording& recording,
                                       const PictureSettings& staged, StagedFolder& folder,
                                       const Monitor& monitor) {
  const Settings& settings = experiment.settings;
  const Dataset& dataset = experiment.dataset;
  const Outcome& outcome = recording.history.outcome;
  const auto after_saving = [&](const std::function<void()>& work, const Monitor& told) {
    save_before(work, folder, "The trained run", "; `mlpviz render` draws it", told);
  };
  if (dataset.source == Source::table_file) {
    after_saving(
        [&] {
          write_predictions(folder.draft() / "predictions.csv", recording.outputs, dataset,
                            settings.data.test_data.has_value(), settings.output);
        },
        {});
  }
  Animation animation;
  const auto draw = [&] {
    const RecordedRun run{settings.learning, dataset, recording};
    animation = write_animation({&run, 1}, staged, folder, settings.output, monitor);
    write_player(animation, settings.pictures, folder,
                 training_flags(stored_settings(settings, folder.path()), dataset),
                 train_command(settings, outcome, folder));
  };
  if (staged.frames > 0) after_saving(draw, monitor);
  return animation;
}

// Interruption outweighs divergence, and that an unmet expectation.
Report verdict_on(const RunSummary& summary, const Settings& settings, bool unfinished) {
  if (unfinished) return {.verdict = Verdict::interrupted};
  if (summary.status == Status::diverged) {
    return {.verdict = Verdict::diverged, .complaints = {divergence_advice(summary)}};
  }
  std::vector<std::string> unmet = unmet_expectations(settings.output.expect, expectable_figures(summary));
  return {.verdict = unmet.empty() ? Verdict::done : Verdict::unmet, .complaints = std::move(unmet)};
}

}  // namespace

TrainedRun train(const Options& options, const Monitor& monitor) {
  Experiment experiment = prepare_experiment(options, kTrain, monitor);
  OutputSettings& output = experiment.settings.output;
  check_expectations(output.expect, expectable_figures({}));
  // run.json need say so only where the value does not show it.
  if (output.log_every_chosen)
    output.log_every_chosen =
        output.log_every == usual_log_every(experiment, experiment.settings.learning.epochs);

  monitor.before_writing();
  monitor.progress("Training", 0);
  StagedFolder folder(output.out, output.overwrite, experiment.name, experiment.sources);
  return train_into(folder, experiment, std::nullopt, monitor);
}

TrainedRun train_into(StagedFolder& folder, const Experiment& experiment,
                      std::optional<Resumption>&& resumption, const Monitor& monitor) {
  const Settings& settings = experiment.settings;
  folder.check_free(run_file_names(settings, experiment.dataset));
  SavedTraining training(experiment, folder, std::move(resumption));
  const PictureSettings pictures = staged_pictures(settings.pictures, folder);

  const Recording recording = training.train(monitor);
  const Network& network = recording.history.outcome.kept().network;
  const RunSummary summary =
      advised_summary(recording.history.outcome, recording.outputs, settings, experiment.dataset);
  write_results(experiment, network, summary, folder);
  const Animation animation = write_predictions_and_frames(experiment, recording, pictures, folder, monitor);
  const bool unfinished = monitor.stop.stop_requested();
  folder.commit(unfinished);

  TrainedRun run{folder.path(), name_of(summary.status), {}, verdict_on(summary, settings, unfinished)};
  for (const Figure& figure : figures_of(summary)) {
    if (figure.value) run.figures[figure.name] = *figure.value;
  }
  run.report.text = run_report(settings, experiment.dataset, network, summary) + "\n" +
                    files_report(run.folder, animation.frames.size(), settings.pictures);
  if (unfinished) run.report.text += unfinished_report(run.folder);
  run.report.json = summary_text(summary, settings.output.out ? std::nullopt : std::optional(run.folder));
  return run;
}

OptionInfos train_options() {
  OptionInfos infos = animation_options(kTrain);
  infos.insert(infos.begin(), problem_option());
  return infos;
}

}  // namespace mlpviz
