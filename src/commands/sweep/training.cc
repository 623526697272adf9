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
  const auto part = [&](const Patterns& patterns) {
    PartSummary summary{patterns.size(), {}, {}};
    if (patterns.size() > 0 && dataset.coding.task == Task::regress)
      summary.fit =
          fit_of(outputs_of(outcome.last.network, patterns.inputs), patterns.targets, dataset.coding);
    return summary;
  };
  const RunSummary summary{
      outcome.status, outcome.last.score, part(dataset.train), part(dataset.test), {}, 0, {}};
  for (const Figure& figure : figures_of(summary)) {
    if (const std::size_t metric = metric_named(figure.name); metric < kMetricNames.size())
      record.metrics[metric] = figure.value && std::isfinite(*figure.value) ? *figure.value : std::nan("");
  }
  record.status = outcome.status;
  record.epochs = outcome.last.score.epoch;
  if (const auto cause = diagnose(outcome, baselines, learning)) record.finding = cause->finding;
}

class SweepTrainer {
 public:
  SweepTrainer(const PreparedSweep& sweep, SweepRuns& runs, const Monitor& monitor)
      : sweep_(sweep), plan_(sweep.file.plan), runs_(runs), monitor_(monitor) {}

  void train_base(const SweepBase& base, const std::vector<std::size_t>& queue, std::size_t threads) {
    if (queue.empty() || monitor_.stop.stop_requested()) return;
    const Dataset reloaded = base.dataset ? Dataset() : load_chosen_data(base.choices, {}).dataset;
    const Dataset& dataset = base.dataset ? *base.dataset : reloaded;
    const Baselines baselines(dataset);
    const auto run_at = [&](std::size_t k) {
      const RunPlan& run_plan = run_plan_of(queue[k]);
      if (base.weights) return QueuedRun{*base.weights, run_plan.learning};
      NetworkSettings network = run_plan.network;
      network.seed = plan_.seed_of(runs_.records[queue[k]].run);
      return QueuedRun{starting_network(network, dataset.train.inputs.columns, dataset.train.targets.columns),
                       run_plan.learning};
    };
    const auto finished = [&](std::size_t k, const FinishedRun& result) {
      fill_record(runs_.records[queue[k]], result.outcome, baselines, run_plan_of(queue[k]).learning);
      std::ranges::copy(result.errors, runs_.errors_of(queue[k]).begin());
      count_finished_run();
    };
    train_many(dataset, queue.size(), run_at, plan_.curve_epochs, finished, threads, monitor_.stop);
  }

 private:
  const RunPlan& run_plan_of(std::size_t record) const {
    return sweep_.run_plans[plan_.combination_of(runs_.records[record].run)];
  }

  void count_finished_run() {
    const std::size_t total = runs_.records.size();
    if (++finished_ % (1 + total / 2000) != 0) return;
    const std::lock_guard lock(progress_mutex_);
    monitor_.progress("Training", static_cast<double>(finished_) / static_cast<double>(total));
  }

  const PreparedSweep& sweep_;
  const SweepPlan& plan_;
  SweepRuns& runs_;
  const Monitor& monitor_;
  std::atomic<std::size_t> finished_ = 0;
  std::mutex progress_mutex_;
};

}  // namespace

SweepRuns train_sweep(const PreparedSweep& sweep, std::span<const std::size_t> chosen,
                      const Monitor& monitor) {
  SweepRuns runs = SweepRuns::awaiting(chosen, sweep.file.plan.curve_epochs.size());
  const std::vector<std::vector<std::size_t>> queues = runs_by_base(sweep, chosen);
  SweepTrainer trainer(sweep, runs, monitor);

  // Many bases, each with too few runs for all threads, are shared out whole.
  const std::size_t threads = sweep.file.plan.output.threads;
  constexpr std::size_t kRunsThatFillAThread = 128;
  const bool by_base =
      queues.size() >= threads && chosen.size() < kRunsThatFillAThread * threads * queues.size() &&
      std::ranges::all_of(sweep.bases, [](const SweepBase& base) { return base.dataset.has_value(); });
  parallel_for(queues.size(), by_base ? threads : 1, [&](std::size_t base) {
    trainer.train_base(sweep.bases[base], queues[base], by_base ? 1 : threads);
  });
  runs.drop_unfinished();
  return runs;
}

}  // namespace mlpviz
