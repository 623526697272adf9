#include "mlpviz/resume.h"

#include "commands/report/terminal_text.h"
#include "commands/settings/stored_options.h"
#include "commands/sweep/resume_sweep.h"
#include "commands/train/resume_run.h"

namespace mlpviz {
namespace {

Report nothing_to_do(const std::filesystem::path& folder, std::string_view advice) {
  // The claim refuses a folder that is being written, and removes the draft of a command killed at its end.
  if (exists(folder / kDraftFolder)) const StagedFolder claim(StagedFolder::Resuming(), folder);
  return {.text = fmt::format("{} is complete, and stays as it is{}.\n", printable(folder.string()), advice),
          .json = json_text(read_json(folder / "summary.json"))};
}

}  // namespace

Report resume(const std::filesystem::path& folder, const Options& options, const Monitor& monitor) {
  check_flags(options, resume_options(), "resume");
  settings_from(choices_from(options, kTrain));  // refuses bad values, also where there is nothing to do
  std::error_code unreadable;
  if (!is_directory(folder, unreadable))
    refuse("resume needs a run or sweep folder, and {} is no folder", folder.string());
  const std::filesystem::path place = exists(folder / kStateFolder) ? folder / kStateFolder : folder;
  if (exists(place / "sweep.json")) {
    const auto sweep = resume_sweep(folder, options, monitor);
    return sweep ? sweep->report : nothing_to_do(folder, "");
  }
  if (!exists(place / "run.json"))
    refuse("{} has neither a run.json nor a sweep.json, so there is nothing to go on with", place.string());
  const auto run = resume_run(folder, options, monitor);
  if (run) return run->report;
  const std::string schedule = read_json(folder / "run.json").value("schedule", "");
  const bool could_go_on =
      read_json(folder / "summary.json").value("status", "") == name_of(Status::epoch_limit) &&
      schedule != name_of(Schedule::Kind::cosine) && schedule != name_of(Schedule::Kind::linear);
  return nothing_to_do(folder, could_go_on ? "; a higher --epochs goes on with it" : "");
}

OptionInfos resume_options() {
  OptionInfos infos = stored_work_options({"epochs", "save-every"});
  std::ranges::find(infos, "epochs", &OptionInfo::name)->help = "A run's new epoch limit. Default: its own.";
  return infos;
}

}  // namespace mlpviz
