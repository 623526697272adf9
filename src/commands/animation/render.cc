#include "mlpviz/render.h"

#include <nlohmann/json.hpp>

#include "commands/animation/animation_files.h"
#include "commands/animation/race_labels.h"
#include "commands/animation/stored_run.h"
#include "commands/report/terminal_text.h"
#include "core/model/limits.h"
#include "io/files/json_values.h"
#include "io/files/utf8.h"
#include "io/store/paths.h"

namespace mlpviz {
namespace {

using StoredRuns = std::vector<StoredRun>;

std::string name_of_folder(const std::filesystem::path& folder) {
  return as_utf8(weakly_canonical(absolute(folder / ".")).filename());
}

// Files count by their content: each run folder has its own copy of given weights, and data may have moved.
Racer racer_of(const StoredRun& run, const StoredRuns& runs) {
  const Settings& settings = run.experiment.settings;
  const auto first_alike = [&](auto property) -> const StoredRun& {
    return *std::ranges::find_if(runs, [&](const StoredRun& other) {
      return property(other.experiment.settings) == property(settings);
    });
  };
  const StoredRun& same_weights = first_alike([](const Settings& own) { return own.network.weights; });
  const StoredRun& same_data = first_alike([](const Settings& own) { return own.record.data_checksum; });
  const StoredRun& same_table =
      first_alike([](const Settings& own) { return std::pair(own.data.columns, own.data.rows); });

  Settings shown = settings;
  if (shown.network.weights) shown.network.weights_file = "of " + name_of_folder(same_weights.folder);
  if (shown.data.data) shown.data.data = same_data.experiment.settings.data.data->filename();
  if (shown.data.test_data) shown.data.test_data = shown.data.test_data->filename();
  Racer racer{name_of_folder(run.folder), training_flags(shown, run.experiment.dataset)};
  if (!shown.data.data && !shown.data.formula)
    racer.settings.insert(racer.settings.begin(), {"problem", same_table.title});
  return racer;
}

Options default_flags() {
  Options flags;
  for (const Setting& setting : all_settings()) {
    if (const Json usual = setting.write(Settings{}); usual.is_primitive() && !usual.is_null())
      flags.push_back({setting.flag, text_in(usual)});
  }
  return flags;
}

// The views that suit one run are too many for a lane, and its title may not fit the others.
PictureSettings pictures_for(const StoredRuns& runs, Options typed) {
  PictureSettings pictures = runs.front().experiment.settings.pictures;
  if (runs.size() > 1 && !take_option(typed, "views")) pictures.views.clear();
  Names titles;
  for (const StoredRun& run : runs) {
    const std::string& title = run.experiment.settings.pictures.title;
    if (!std::ranges::contains(titles, title)) titles.push_back(title);
  }
  pictures.title = listed(titles, "against");
  return pictures;
}

std::string render_command(const StoredRuns& runs, const Options& options, const StagedFolder& folder) {
  std::string command = "mlpviz render";
  for (const StoredRun& run : runs)
    command += " " + shell_word(path_text(path_from(folder.path(), run.folder)));
  return command + flags_to_repeat(options, folder);
}

std::string rendering_json(const Animation& animation, const StagedFolder& folder, const Names& labels) {
  Json document = new_document("render");
  document["out"] = folder.path().string();
  document["frames"] = animation.frames.size();
  if (labels.size() > 1) document["labels"] = labels;
  return json_text(document);
}

}  // namespace

Report render(const std::vector<std::filesystem::path>& runs, const Options& options,
              const Monitor& monitor) {
  if (runs.empty() || runs.size() > kMostRacers)
    refuse("render takes from 1 to {} runs, not {}; `mlpviz sweep` compares more", kMostRacers, runs.size());
  StoredRuns stored;
  std::vector<std::filesystem::path> sources;
  for (const std::filesystem::path& run : runs) {
    const Experiment& experiment = stored.emplace_back(open_stored_run(run, options, monitor)).experiment;
    sources.append_range(experiment.sources);
  }
  const bool race = runs.size() > 1;
  const OutputSettings& output = stored.front().experiment.settings.output;
  const PictureSettings pictures = pictures_for(stored, options);
  monitor.before_writing();
  StagedFolder folder(output.out, output.overwrite, race ? "race" : stored.front().experiment.name, sources);
  folder.check_free(animation_file_names(pictures));
  const PictureSettings staged = staged_pictures(pictures, folder);

  std::vector<Racer> racers;
  std::vector<Recording> recordings;
  for (const StoredRun& run : stored) {
    racers.push_back(racer_of(run, stored));
    recordings.push_back(retrace(run, monitor));
  }
  const Names labels = race ? race_labels(racers, default_flags()) : Names(1);
  std::vector<RecordedRun> recorded;
  Options shown = shared_settings(racers);
  for (std::size_t k = 0; k < stored.size(); ++k) {
    recorded.push_back(
        {stored[k].experiment.settings.learning, stored[k].experiment.dataset, recordings[k], labels[k]});
    if (race) shown.push_back({racers[k].folder, labels[k]});
  }
  const Animation animation = write_animation(recorded, staged, folder, output, monitor);
  write_player(animation, pictures, folder, shown, render_command(stored, options, folder));
  folder.commit();

  return {.verdict = monitor.stop.stop_requested() ? Verdict::interrupted : Verdict::done,
          .text = files_report(folder.path(), animation.frames.size(), pictures),
          .json = rendering_json(animation, folder, labels)};
}

OptionInfos render_options() { return animation_options(kRender); }

}  // namespace mlpviz
