#include "commands/animation/stored_run.h"

#include <nlohmann/json.hpp>

#include "commands/settings/training.h"
#include "core/base/numbers.h"
#include "core/model/limits.h"
#include "io/files/json_values.h"
#include "io/store/staged_folder.h"

namespace mlpviz {
namespace {

bool names_any(const Options& options, const Names& flags) {
  return std::ranges::any_of(options,
                             [&](const Option& option) { return std::ranges::contains(flags, option.name); });
}

void add_missing_pictures(Options& options, const PictureSettings& stored) {
  if (stored.frames == 0 && !names_any(options, {"frames", "frame-epochs", "frame-every"}))
    options.push_back({"frames", std::to_string(PictureSettings().frames)});
  if (stored.formats.empty() && !names_any(options, {"format", "video"}))
    options.push_back({"format", name_of(Format::png)});
}

}  // namespace

RunEnding read_ending(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / "summary.json";
  const Json summary = read_json(file);
  return with_context(file.string(), [&] {
    check_document(summary, "summary");
    return RunEnding{
        read_key(summary, "status", [](const Json& value) { return from_name<Status>(text_in(value)); }),
        read_key(summary, "epochs", [](const Json& value) { return count_in(value, 0, kMostEpochs); }),
        read_key(summary, "error", number_in)};
  });
}

StoredRun open_stored_run(const std::filesystem::path& run, Options options, const Monitor& monitor) {
  check_has_results(run);
  const std::filesystem::path file = run_file_of(run);
  const PictureSettings pictures =
      settings_from(choices_from({{"problem", file.string()}}, kRender)).pictures;
  add_missing_pictures(options, pictures);
  StoredRun stored{file.has_parent_path() ? file.parent_path() : ".",
                   reopen_experiment(file, std::move(options), kRender, monitor), pictures.title};
  if (stored.experiment.settings.pictures.frames == 0)
    refuse("--frames: with none, there is nothing to render");
  stored.ending = read_ending(stored.folder);
  return stored;
}

Recording retrace(const StoredRun& run, const Monitor& monitor) {
  Settings settings = run.experiment.settings;
  const bool interrupted = run.ending.status == Status::interrupted;
  if (interrupted) settings.learning = with_epoch_limit(settings.learning, run.ending.epochs);
  settings.output.log_every = kMostEpochs;
  Recording recording = record_run(settings, run.experiment.dataset, [](const Snapshot&) {}, monitor);
  Outcome& outcome = recording.history.outcome;
  const Epoch epochs = outcome.last.score.epoch;
  const double error = outcome.kept().score.train.error;
  if (outcome.status != Status::interrupted && (epochs != run.ending.epochs || error != run.ending.error)) {
    if (const OldFaults& faults = run.experiment.old_faults; !faults.training.empty())
      throw InputError(unrepeatable_text(run.folder, faults));
    monitor.note(
        fmt::format("{} ended at epoch {} with error {}, but its run.json leads to epoch {} with error {}, "
                    "and that is drawn.",
                    run.folder.string(), grouped_text(run.ending.epochs), exact_text(run.ending.error),
                    grouped_text(epochs), exact_text(error)));
  }
  if (interrupted) outcome.status = Status::interrupted;
  return recording;
}

}  // namespace mlpviz
