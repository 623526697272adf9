#include "commands/sweep/training.h"

#include <atomic>
#include <cmath>
#include <mutex>
#include <numeric>

#include "commands/settings/experiment.h"
#include "commands/settings/training.h"
#include "core/base/parallel.h"
#include "core/train/diagnosis.h"
#include "core/train/many_runs.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

// For each base, the places of its runs among the chosen, with those that can share lanes side by side.
std::vector<std::vector<std::size_t>> runs_by_base(const PreparedSweep& sweep,
                                                   std::span<const std::size_t> chosen) {
  std::vector<std::size_t> combinations(sweep.run_plans.size());
  std::iota(combinations.begin(), combinations.end(), 0);
  std::vector<LockstepKey> keys;
  keys.reserve(combinations.size());
  for (const RunPlan& run_plan : sweep.run_plans) {
    const NetworkSettings& network = run_plan.network;
    keys.push_back(
        lockstep_key(network.hidden, network.activation, network.output_activation, run_plan.learning));
  }
  std::ranges::stable_sort(combinations, [&](std::size_t a, std::size_t b) { return keys[a] < keys[b]; });
  const SweepPlan& plan = sweep.file.plan;
  std::vector<std::vector<std::size_t>> queues(sweep.bases.size());
  for (const std::size_t combination : combinations) {
    auto run = std::ranges::lower_bound(chosen, combination * plan.seeds.size());
    for (; run != chosen.end() && plan.combination_of(*run) == combination; ++run)
      queues[sweep.file.derivations[combination].base].push_back(
          static_cast<std::size_t>(run - chosen.begin()));
  }
  return queues;
}

void fill_record(RunRecord& record, const Outcome& outcome, const Baselines& baselines,
                 const Learning& learning) {
  const Dataset& dataset = baselines.dataset();
  // Another pass would slow the short runs of a generated problem, whose classes are seldom uneven.
  const bool wants_outputs = dataset.coding.task == Task::regress || !dataset.train.weights.empty() ||
                             dataset.source == Source::table_file || dataset.source == Source::images;
  const auto part = [&](const Patterns& patterns) {
    return summarize_part(outputs_of(outcome.kept().network, patterns.inputs), patterns, dataset.coding);
  };
  RunSummary summary = summary_of(outcome);
  if (wants_outputs) summary.train = part(dataset.train);
  if (wants_outputs && dataset.test.size() > 0) summary.test = part(dataset.test);
  for (const Figure& figure : figures_of(summary)) {
    if (const std::size_t metric = metric_named(figure.name); metric < kMetricNames.size())
      record.metrics[metric] = figure.value && std::isfinite(*figure.value) ? *figure.value : std::nan("");
  }
  record.status = outcome.status;
  record.epochs = outcome.last.score.epoch;
  if (const auto cause = diagnose(outcome, baselines, learning)) record.finding = cause->finding;
}

// Fills in the records at the places in `queue`.
void train_base(const PreparedSweep& sweep, const SweepBase& base, const std::vector<std::size_t>& queue,
                SweepRuns& runs, const std::function<void()>& count_run, std::size_t threads,
                const std::stop_token& stop) {
  if (queue.empty() || stop.stop_requested()) return;
  const SweepPlan& plan = sweep.file.plan;
  const Dataset reloaded = base.dataset ? Dataset() : load_chosen_data(base.choices, {}).dataset;
  const Dataset& dataset = base.dataset ? *base.dataset : reloaded;
  const Baselines baselines(dataset);
  const auto run_at = [&](std::size_t k) {
    const std::size_t run = runs.records[queue[k]].run;
    const RunPlan& run_plan = sweep.run_plans[plan.combination_of(run)];
    NetworkSettings network = run_plan.network;
    Learning learning = run_plan.learning;
    network.seed = learning.dropout_seed = plan.seed_of(run);
    if (base.weights) return QueuedRun{*base.weights, learning};
    return QueuedRun{starting_network(network, dataset.train.inputs.columns, dataset.train.targets.columns),
                     learning};
  };
  const auto finished = [&](std::size_t k, const FinishedRun& result) {
    RunRecord& record = runs.records[queue[k]];
    fill_record(record, result.outcome, baselines, sweep.run_plans[plan.combination_of(record.run)].learning);
    std::ranges::copy(result.errors, runs.errors_of(queue[k]).begin());
    count_run();
  };
  train_many(dataset, queue.size(), run_at, plan.curve_epochs, finished, threads, stop);
}

}  // namespace

SweepRuns train_sweep(const PreparedSweep& sweep, std::span<const std::size_t> chosen,
                      const Monitor& monitor) {
  SweepRuns runs = SweepRuns::awaiting(chosen, sweep.file.plan.curve_epochs.size());
  const std::vector<std::vector<std::size_t>> queues = runs_by_base(sweep, chosen);
  std::atomic<std::size_t> finished = 0;
  std::mutex progress_mutex;
  const auto count_run = [&] {
    if (++finished % (1 + chosen.size() / 2000) != 0) return;
    const std::lock_guard lock(progress_mutex);
    monitor.progress("Training", static_cast<double>(finished) / static_cast<double>(chosen.size()));
  };

  // Many bases, each with too few runs for all threads, are shared out whole.
  const std::size_t threads = sweep.file.plan.output.threads;
  constexpr std::size_t kRunsThatFillAThread = 128;
  const bool by_base =
      queues.size() >= threads && chosen.size() < kRunsThatFillAThread * threads * queues.size() &&
      std::ranges::all_of(sweep.bases, [](const SweepBase& base) { return base.dataset.has_value(); });
  parallel_for(queues.size(), by_base ? threads : 1, [&](std::size_t base) {
    train_base(sweep, sweep.bases[base], queues[base], runs, count_run, by_base ? 1 : threads, monitor.stop);
  });
  runs.drop_unfinished();
  return runs;
}

}  // namespace mlpviz
