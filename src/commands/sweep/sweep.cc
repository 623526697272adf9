#include "mlpviz/sweep.h"

#include "commands/sweep/results.h"
#include "commands/sweep/training.h"
#include "commands/sweep/variations.h"
#include "commands/train/run_folder.h"

namespace mlpviz {

FinishedSweep sweep(const Options& options, const Monitor& monitor) {
  const PreparedSweep prepared = prepare_sweep(options, monitor);
  const SweepPlan& plan = prepared.file.plan;
  check_sweep_expectations(plan);
  require_font_for_charts(prepared.file);

  monitor.before_writing();
  monitor.progress("Training", 0);
  StagedFolder folder(plan.output, plan.name, prepared.sources);
  folder.check_free(sweep_file_names(prepared.file));
  for (const auto& copy : prepared.copies) write_file(folder.draft() / copy.first, copy.second);
  const std::vector<std::size_t> chosen = prepared.file.shard.value_or(Shard()).runs_of(plan);
  return conclude_sweep(prepared.file, train_sweep(prepared, chosen, monitor), chosen.size(), folder,
                        monitor);
}

OptionInfos sweep_options() {
  OptionInfos infos = sweep_only_options();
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
