#include "mlpviz/train.h"

#include "api/expectations.h"
#include "api/experiment.h"
#include "api/filming.h"
#include "api/predictions_file.h"
#include "api/results.h"
#include "engine/evaluate.h"
#include "report/run_report.h"
#include "store/run_folder.h"
#include "store/weights_file.h"

namespace mlpviz {
namespace {

Recording train_with_log(const Experiment& experiment, const std::filesystem::path& folder,
                         const Monitor& monitor) {
  const Settings& settings = experiment.settings;
  const Dataset& dataset = experiment.dataset;
  RunLog log(folder, settings.output);
  const auto add_row = [&](const Snapshot& snapshot) {
    const bool few = dataset.train.size() <= RunLog::kMostPatternColumns;
    log.add(snapshot,
            few ? evaluate_each(snapshot.network, dataset.train, dataset.coding, settings.learning.loss)
                : std::vector<Metrics>());
  };
  Recording recording = record_run(settings, dataset, add_row, monitor);
  log.finish();
  return recording;
}

void write_results(const Experiment& experiment, const Network& network, const RunSummary& summary,
                   const std::filesystem::path& folder) {
  const Dataset& dataset = experiment.dataset;
  write_file(folder / "run.json",
             run_text(store_sources(experiment.settings, experiment.standard_input, folder), dataset));
  write_file(folder / "summary.json", summary_text(summary));
  write_file(folder / "weights.json", weights_text(network, dataset.coding));
  if (dataset.source == Source::table_file)
    write_predictions(folder / "predictions.csv", network, dataset, experiment.settings);
}

std::set<std::filesystem::path> entries_of(const std::filesystem::path& folder) {
  return {std::filesystem::directory_iterator(folder), std::filesystem::directory_iterator()};
}

// Commits the draft's `results` alone, and says where. They are no whole replacement for an earlier run, so
// beside one they go to a new folder.
std::filesystem::path keep_results(const std::set<std::filesystem::path>& results, StagedFolder& folder,
                                   std::string_view name) {
  for (const std::filesystem::path& entry : entries_of(folder.draft())) {
    if (!results.contains(entry)) remove_all(entry);
  }
  std::optional<StagedFolder> spare;
  if (folder.has_earlier_run())
    std::filesystem::copy(folder.draft(), spare.emplace(OutputSettings(), name).draft());
  StagedFolder& home = spare ? *spare : folder;
  home.commit();
  return home.path();
}

// Training may have taken hours, and is not lost to a failure of its pictures.
Film film_or_keep_results(const Experiment& experiment, const Recording& recording,
                          const PictureSettings& pictures, StagedFolder& folder, const Monitor& monitor) {
  const Settings& settings = experiment.settings;
  const std::set<std::filesystem::path> results = entries_of(folder.draft());
  try {
    const Take take{settings, experiment.dataset, recording};
    Film film = write_film({&take, 1}, pictures, folder, settings.output, monitor);
    write_player(film, settings.pictures, folder, training_flags(settings, experiment.dataset),
                 "mlpviz train --problem run.json");
    return film;
  } catch (const OutputError& failure) {
    std::filesystem::path kept;
    try {
      kept = keep_results(results, folder, experiment.name);
    } catch (const std::runtime_error& second) {
      fail_output("{}\nThe trained run could not be kept either: {}", failure.what(), second.what());
    }
    fail_output("{}\nThe trained run is kept in {}, without pictures; `mlpviz render` draws it.",
                failure.what(), kept.string());
  }
}

std::string training_text(const Experiment& experiment, const Network& network, const RunSummary& summary) {
  const Settings& settings = experiment.settings;
  std::vector<FlagGroup> groups;
  for (const Group group : {Group::data, Group::network, Group::learning}) {
    groups.push_back({name_of(group), settings_as_flags(settings, experiment.dataset, group)});
  }
  const std::string patterns = pattern_table(network, experiment.dataset, settings.learning.loss);
  return settings_report(settings, experiment.dataset, summary, groups) + "\n" +
         outcome_report(summary, settings.learning) + (patterns.empty() ? "" : "\n" + patterns);
}

// Interruption outweighs divergence, and that an unmet expectation.
Report verdict_on(const RunSummary& summary, const Settings& settings, const Monitor& monitor) {
  if (monitor.stop.stop_requested()) return {.verdict = Verdict::interrupted};
  if (summary.status == Status::diverged) {
    return {.verdict = Verdict::diverged, .complaints = {divergence_advice(summary, settings.learning)}};
  }
  std::vector<std::string> unmet = unmet_expectations(settings.output.expect, expectable_figures(summary));
  return {.verdict = unmet.empty() ? Verdict::done : Verdict::unmet, .complaints = std::move(unmet)};
}

}  // namespace

TrainedRun train(const Options& options, const Monitor& monitor) {
  const Experiment experiment = prepare_experiment(options, kTrain, monitor);
  const Settings& settings = experiment.settings;
  check_expectations(settings.output.expect, expectable_figures({}));

  monitor.progress("Training", 0);
  StagedFolder folder(settings.output, experiment.name, experiment.sources);
  folder.check_free(run_file_names(settings, experiment.dataset));
  const PictureSettings pictures = staged_pictures(settings.pictures, folder);

  const Recording recording = train_with_log(experiment, folder.draft(), monitor);
  const Network& network = recording.history.outcome.last.network;
  const RunSummary summary = summarize(recording.history.outcome, settings, experiment.dataset);
  write_results(experiment, network, summary, folder.draft());
  const Film film = film_or_keep_results(experiment, recording, pictures, folder, monitor);
  folder.commit();

  TrainedRun run{folder.path(), name_of(summary.status), {}, verdict_on(summary, settings, monitor)};
  for (const Figure& figure : figures_of(summary)) {
    if (figure.value) run.figures[figure.name] = *figure.value;
  }
  run.report.text = training_text(experiment, network, summary) + "\n" +
                    files_report(run.folder, film.frames.size(), settings.pictures);
  run.report.json = summary_text(summary, settings.output.out ? std::nullopt : std::optional(run.folder));
  return run;
}

OptionInfos train_options() {
  OptionInfos infos = filming_options(kTrain);
  infos.insert(infos.begin(), problem_option());
  return infos;
}

}  // namespace mlpviz
