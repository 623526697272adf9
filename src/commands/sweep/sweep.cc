#include "mlpviz/sweep.h"

#include "commands/sweep/results.h"
#include "commands/sweep/resume_sweep.h"
#include "commands/sweep/saved_sweep.h"
#include "core/base/numbers.h"
#include "io/files/files.h"
#include "io/render/text_measure.h"
#include "io/store/saving.h"

namespace mlpviz {

FinishedSweep sweep(const Options& options, const Monitor& monitor, const InMemory& memory) {
  const PreparedSweep prepared = prepare_sweep(options, monitor, kMostKeptBytes, memory);
  const SweepPlan& plan = prepared.file.plan;
  check_sweep_expectations(plan);
  if (prepared.file.has_charts()) require_font();

  monitor.before_writing();
  monitor.progress("Training", 0);
  StagedFolder folder(plan.output.out, plan.output.overwrite, plan.name, prepared.sources);
  return sweep_into(folder, prepared, nullptr, monitor);
}

FinishedSweep sweep_into(StagedFolder& folder, const PreparedSweep& sweep, SavedState* earlier,
                         const Monitor& monitor) {
  const SweepPlan& plan = sweep.file.plan;
  folder.check_free(sweep_file_names(sweep.file));
  for (const auto& copy : sweep.copies) write_file(folder.draft() / copy.first, copy.second);
  const std::vector<std::size_t> chosen = sweep.file.shard.value_or(Shard()).runs_of(plan);
  SweepProgress progress{SweepRuns::awaiting(chosen, plan.curve_epochs.size())};
  SweepSaver saver(sweep, progress, folder, earlier);
  SweepTrainer trainer(sweep, progress, monitor);
  if (earlier != nullptr) {
    monitor.note(fmt::format("Going on with {} of {} finished, and {} begun.",
                             grouped_text(trainer.finished()), counted(chosen.size(), "run"),
                             grouped_text(progress.in_flight.size())));
  }
  work_and_save([&](const std::stop_token& pause) { return trainer.train(pause); }, [&] { saver.save(); },
                plan.output.save_every, monitor.stop);
  progress.runs.drop_unfinished();
  return conclude_sweep(sweep.file, progress.runs, folder, monitor);
}

OptionInfos sweep_options() {
  const std::string group = name_of(Group::sweeps);
  OptionInfos infos{
      {"vary",
       group,
       "NAME=VALUES",
       "A data, network or learning setting, a parameter or the problem, with its values: eta=0.1,0.5, "
       "eta=log:0.05..5:12, momentum=linear:0..0.9:4, hidden=1..6, hidden=none,2,8-8. Where a ; appears, "
       "it separates the values.",
       {},
       true},
      {"seeds", group, "SEEDS", "The seeds that every combination gets: 1..1000 or 3,7,20. Default: 1..100."},
      {"shard", group, "I/N", "Train only the I-th of N parts, from 1; `mlpviz merge` joins them."},
      {"log-every", group, "N",
       "Epochs between the rows of curves.csv. Default: a few dozen rows, denser at the start."},
      {"frames", group, "none", "Leave out the charts.", {"none"}}};
  infos.push_back(problem_option());
  infos.back().help =
      "A built-in problem, a problem file, a run's run.json, or a sweep's sweep.json to repeat it.";
  for (OptionInfo& info : options_of(kSweep)) {
    if (info.name == "expect")
      info.help =
          "A condition on each group's numbers, such as 'converged>0.8'. A false one gives exit status 1.";
    infos.push_back(std::move(info));
  }
  return infos;
}

}  // namespace mlpviz
