#include <map>

#include "commands/settings/path_settings.h"
#include "commands/sweep/results.h"
#include "commands/sweep/sweep_folder.h"
#include "core/base/numbers.h"
#include "io/data/streams.h"
#include "io/files/files.h"
#include "io/store/paths.h"
#include "mlpviz/sweep.h"

namespace mlpviz {
namespace {

// Each shard's folder, by its number.
using ShardFolders = std::map<std::size_t, std::filesystem::path>;

std::filesystem::path shard_file(const std::filesystem::path& shard) {
  check_has_results(shard);
  const auto file = find_sweep_file(shard);
  if (!file) refuse("{} is not a shard's folder with a sweep.json", shard.string());
  return *file;
}

SweepFile read_shard(const std::filesystem::path& shard) {
  SweepFile sweep = read_sweep(shard_file(shard));
  if (!sweep.shard) refuse("{} is a whole sweep, and not a shard", shard.string());
  return sweep;
}

void check_none_is_missing(const ShardFolders& folders, std::size_t count) {
  constexpr std::size_t kMostNamed = 20;
  Names missing;
  for (std::size_t number = 1; number <= count && missing.size() < kMostNamed; ++number) {
    if (!folders.contains(number)) missing.push_back(Shard{number, count}.text());
  }
  if (missing.empty()) return;
  const bool one = missing.size() == 1;
  if (const std::size_t more = count - folders.size() - missing.size(); more > 0)
    missing.push_back(grouped_text(more) + " more");
  refuse("{} {} {} missing", one ? "shard" : "shards", listed(missing, "and"), one ? "is" : "are");
}

ShardFolders sort_shards(const std::vector<std::filesystem::path>& shards, const SweepFile& first) {
  const std::size_t count = first.shard.value().count;
  ShardFolders folders;
  for (const std::filesystem::path& path : shards) {
    const SweepFile sweep = read_shard(path);
    const Shard shard = sweep.shard.value();
    if (const auto key = first_difference(first, sweep)) {
      refuse("{} belongs to another sweep than {}: their sweep.json files differ at {}", path.string(),
             shards.front().string(), *key);
    }
    if (shard.count != count) {
      refuse("{} is shard {}, but {} is one of {} parts", path.string(), shard.text(),
             shards.front().string(), count);
    }
    const auto entry = folders.emplace(shard.number, shard_file(path).parent_path());
    if (!entry.second)
      refuse("shard {} is repeated: {} and {}", shard.text(), entry.first->second.string(), path.string());
  }
  check_none_is_missing(folders, count);
  return folders;
}

SweepRuns joined_runs(const ShardFolders& folders, const SweepPlan& plan) {
  SweepRuns runs = SweepRuns::awaiting(Shard().runs_of(plan), plan.curve_epochs.size());
  for (const auto& entry : folders) {
    const Shard shard{entry.first, folders.size()};
    const std::size_t finished = read_ledger(entry.second, shard, runs);
    if (const std::size_t planned = shard.run_count(plan); finished < planned) {
      refuse("{} is partial, with {} of its {} runs; {}", entry.second.string(), grouped_text(finished),
             grouped_text(planned), resume_advice(entry.second));
    }
  }
  return runs;
}

}  // namespace

FinishedSweep merge(const std::vector<std::filesystem::path>& shards, const Options& options,
                    const Monitor& monitor) {
  const OptionInfos known = merge_options();
  for (const Option& option : options) {
    if (!std::ranges::contains(known, option.name, &OptionInfo::name))
      refuse("--{} is not a flag of merge", option.name);
  }
  OutputSettings output = settings_from(choices_from(options, kSweep)).output;
  if (shards.empty()) refuse("merge needs the folders of the shards");
  SweepFile sweep = read_shard(shards.front());
  const ShardFolders folders = sort_shards(shards, sweep);
  sweep.shard.reset();
  SweepPlan& plan = sweep.plan;
  output.csv_dialect = plan.output.csv_dialect;
  output.expect.append_range(plan.output.expect);
  plan.output = output;
  check_sweep_expectations(plan);
  const SweepRuns runs = joined_runs(folders, plan);

  std::vector<std::filesystem::path> sources;
  for (const auto& entry : folders) sources.push_back(entry.second / kLedger);
  monitor.before_writing();
  monitor.progress("Merging", 0);
  StagedFolder folder(output.out, output.overwrite, plan.name, sources);
  folder.check_free(sweep_file_names(sweep));
  for (const Json& base : sweep.bases) {
    for (const std::string key : {"data", "test_data"}) {
      const std::filesystem::path table = path_in(base.value(key, ""));
      if (is_stream(table))
        write_file(folder.draft() / stored_path(key, table, {}), read_file(table, file_size(table)));
    }
  }
  return conclude_sweep(sweep, runs, folder, monitor);
}

OptionInfos merge_options() {
  const Names taken{"out", "overwrite", "expect", "threads"};
  OptionInfos infos = sweep_options();
  std::erase_if(infos, [&](const OptionInfo& info) { return !std::ranges::contains(taken, info.name); });
  return infos;
}

}  // namespace mlpviz
