#include "mlpviz/check.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "commands/check/comparison.h"
#include "commands/report/terminal_text.h"
#include "commands/settings/experiment.h"
#include "commands/settings/stored_options.h"
#include "commands/settings/training.h"
#include "commands/sweep/sweep_folder.h"
#include "commands/sweep/training.h"
#include "core/base/numbers.h"
#include "core/model/limits.h"
#include "io/files/json_values.h"
#include "io/store/staged_folder.h"
#include "mlpviz/train.h"

namespace mlpviz {
namespace {

class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "mlpviz-check-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) fail_output("cannot make {}: {}", name, std::strerror(errno));
    path_ = name;
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// A stored run or sweep, done again.
struct Repeat {
  // The files to compare, the most telling first, each with the last column that names a row.
  std::vector<std::pair<std::string, std::string>> files;
  Names ignored = {};  // keys and columns
  OldFaults old_faults = {};
};

Repeat repeat_run(const std::filesystem::path& file, const std::filesystem::path& scratch, Options options,
                  const Monitor& monitor) {
  options.insert(options.end(), {{"out", scratch}, {"frames", "none"}});
  const std::filesystem::path summary_file = file.parent_path() / "summary.json";
  const Json summary = read_json(summary_file);
  const auto stored = [&](const std::string& key) {
    return with_context(summary_file.string(), [&] { return read_key(summary, key, text_in); });
  };
  const bool interrupted = stored("status") == name_of(Status::interrupted);
  if (interrupted) {
    const Epoch end =
        with_context(summary_file.string(), [&] { return count_in(stored("epochs"), 0, kMostEpochs); });
    const Learning learning = settings_from(choices_from({{"problem", file.string()}}, kTrain)).learning;
    std::ranges::copy(flags_to_end_at(end, learning), std::back_inserter(options));
  }
  Repeat repeat{{{"errors.csv", "epoch"},
                 {"weights.csv", "epoch"},
                 {"summary.json", ""},
                 {"weights.json", ""},
                 {"predictions.csv", "part"}}};
  if (is_version_1(read_json(file)))
    repeat.old_faults = prepare_experiment(options, kTrain, monitor).old_faults;
  repeat.ignored = {"seed"};  // a setting, which run.json holds only where it has an effect
  if (train(options, monitor).status == name_of(Status::epoch_limit) && interrupted)
    repeat.ignored.emplace_back("status");
  return repeat;
}

// Of a partial sweep, only the runs that it holds are repeated.
Repeat repeat_sweep(const std::filesystem::path& file, const std::filesystem::path& scratch, Options options,
                    const Monitor& monitor) {
  const PreparedSweep sweep = prepare_sweep(std::move(options), monitor);
  const SweepPlan& plan = sweep.file.plan;
  const std::optional<Shard> shard = read_sweep(file).shard;
  std::vector<std::size_t> chosen = shard.value_or(Shard()).runs_of(plan);
  if (exists(file.parent_path() / kLedger)) {
    SweepRuns stored = SweepRuns::awaiting(chosen, plan.curve_epochs.size());
    read_ledger(file.parent_path(), shard.value_or(Shard()), stored);
    stored.drop_unfinished();
    chosen.clear();
    for (const RunRecord& record : stored.records) chosen.push_back(record.run);
  }
  const SweepRuns runs = train_sweep(sweep, chosen, monitor);
  write_sweep_tables(plan, runs, summarize_sweep(plan, runs, shard), scratch);
  const std::string group_key = plan.variations.empty() ? "runs" : plan.variations.back().name;
  return {.files = {{"runs.csv", "seed"},
                    {"curves.csv", "epoch"},
                    {"groups.csv", group_key},
                    {"summary.json", ""},
                    {std::string(kLedger), "run"}},
          .old_faults = sweep.old_faults};
}

Leniency leniency_for(const Repeat& repeat, double tolerance) {
  Names ignored = repeat.ignored;
  // A diagnosis is an opinion on the numbers, which a later release may improve.
  ignored.insert(ignored.end(), {"format", "version", "diagnosis", "advice", "note"});
  // The smallest change can make another run the median or the worst.
  if (tolerance > 0) ignored.insert(ignored.end(), {"typical_seed", "worst_seed"});
  if (!repeat.old_faults.accuracy) return {tolerance, ignored};
  for (const std::string name : {"accuracy", "test_accuracy"}) {
    for (const char* ending : {"", "_q1", "_median", "_q3"}) ignored.push_back(name + ending);
  }
  return {tolerance, ignored};
}

struct CheckResult {
  Comparison comparison;
  OldFaults old_faults;
};

CheckResult check_stored(const std::filesystem::path& file, Options options, double tolerance,
                         const Monitor& monitor) {
  monitor.before_writing();
  const TemporaryFolder scratch;
  options.push_back({"problem", file});
  const Repeat repeat =
      (find_sweep_file(file) ? repeat_sweep : repeat_run)(file, scratch.path(), options, monitor);
  const Leniency leniency = leniency_for(repeat, tolerance);
  Comparison all;
  for (const auto& [name, last_key] : repeat.files) {
    if (all.difference || !exists(scratch.path() / name) || monitor.stop.stop_requested()) continue;
    const Comparison one =
        compare_files(file.parent_path() / name, scratch.path() / name, last_key, leniency);
    all.numbers += one.numbers;
    if (one.difference) all.difference = name + ": " + *one.difference;
  }
  return {all, repeat.old_faults};
}

std::string result_text(const std::filesystem::path& folder, const CheckResult& result,
                        const std::string& agreement) {
  const Comparison& comparison = result.comparison;
  if (comparison.difference && !result.old_faults.training.empty())
    return unrepeatable_text(folder, result.old_faults);
  if (comparison.difference) return fmt::format("{} differs. {}", folder.string(), *comparison.difference);
  return fmt::format("{}: {} {}{}", folder.string(), counted(comparison.numbers, "number"), agreement,
                     result.old_faults.accuracy
                         ? "; not its accuracies, which mlpviz 0.1.0 did not count by the largest output"
                         : "");
}

double tolerance_in(const std::string& text) {
  const double tolerance = number_in(text);
  if (tolerance < 0) refuse("'{}' is below 0", text);
  return tolerance;
}

std::filesystem::path stored_file_of(const std::filesystem::path& folder) {
  check_has_results(folder);
  if (const auto sweep = find_sweep_file(folder)) return *sweep;
  return with_context("check needs run or sweep folders", [&] { return run_file_of(folder); });
}

}  // namespace

Report check(const std::vector<std::filesystem::path>& folders, const Options& options,
             const Monitor& monitor) {
  check_flags(options, check_options(), "check");
  Options passed = options;
  const std::string typed = take_option(passed, "tolerance").value_or("0");
  const double tolerance = with_context("--tolerance", [&] { return tolerance_in(typed); });
  for (const std::filesystem::path& folder : folders) stored_file_of(folder);
  Monitor quiet = monitor;
  quiet.note = Monitor().note;

  Report report;
  Json results = Json::array();
  for (const std::filesystem::path& folder : folders) {
    const CheckResult result = check_stored(stored_file_of(folder), passed, tolerance, quiet);
    const Comparison& comparison = result.comparison;
    if (monitor.stop.stop_requested()) break;
    results.push_back(
        {{"run", folder.string()}, {"same", !comparison.difference}, {"numbers", comparison.numbers}});
    if (comparison.difference) {
      results.back()["difference"] = *comparison.difference;
      if (!result.old_faults.training.empty())
        results.back()["cause"] = unrepeatable_text(folder, result.old_faults);
      report.verdict = Verdict::unmet;
    }
    const std::string agreement = tolerance > 0 ? "agree within " + typed : "are exactly the same";
    report.text += printable(result_text(folder, result, agreement)) + "\n";
  }
  if (monitor.stop.stop_requested()) report.verdict = Verdict::interrupted;
  Json document = new_document("check");
  document["same"] = report.verdict == Verdict::done;
  document["runs"] = std::move(results);
  report.json = json_text(document);
  return report;
}

OptionInfos check_options() {
  OptionInfos infos{
      {"tolerance", "Comparison", "X", "The largest absolute difference that counts as none. Default: 0."}};
  std::ranges::move(stored_work_options(), std::back_inserter(infos));
  return infos;
}

}  // namespace mlpviz
