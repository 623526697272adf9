#include "commands/sweep/resume_sweep.h"

#include "commands/report/terminal_text.h"

namespace mlpviz {

std::optional<FinishedSweep> resume_sweep(const std::filesystem::path& folder, Options options,
                                          const Monitor& monitor) {
  SavedState state(folder, "sweep.json");
  const Option problem{"problem", state.description().string()};
  if (const auto epochs = take_option(options, "epochs")) {
    refuse(
        "--epochs: a sweep keeps no weights of its finished runs; `mlpviz sweep {} --epochs {}` trains it "
        "anew",
        flag_text(problem), *epochs);
  }
  if (!state.is_unfinished() && read_json(folder / "summary.json").value("partial", Json()) != true)
    return std::nullopt;

  state.read();
  SweepFile stored = read_sweep(state.description());
  const bool data_has_moved =
      std::ranges::any_of(options, [](const Option& option) { return option.name.ends_with("data"); });
  options.push_back(problem);
  PreparedSweep sweep = prepare_sweep(std::move(options), {});
  if (!sweep.old_faults.training.empty()) throw InputError(unrepeatable_text(folder, sweep.old_faults));
  const auto patterns_of = [](const Json& base) { return base.value("patterns_checksum", Json()); };
  if (!std::ranges::equal(stored.bases, sweep.file.bases, {}, patterns_of, patterns_of))
    refuse("the patterns are not those that {} was trained on, so it cannot go on", folder.string());

  // The stored flags are as they were typed, where a repetition's are as they were understood.
  stored.plan.output = sweep.file.plan.output;
  sweep.file.shard = stored.shard;
  if (!data_has_moved) sweep.file = std::move(stored);
  sweep.file.plan.output.out = folder;

  monitor.before_writing();
  monitor.progress("Training", 0);
  StagedFolder staged(StagedFolder::Resuming(), folder);
  state.check_is_current();
  return sweep_into(staged, sweep, &state, monitor);
}

}  // namespace mlpviz
