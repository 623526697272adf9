#include "commands/sweep/training.h"

#include <cmath>
#include <numeric>

#include "commands/settings/experiment.h"
#include "commands/settings/training.h"
#include "core/base/parallel.h"
#include "core/train/diagnosis.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

// For each base, the places of its unfinished runs, with those that can share lanes side by side.
std::vector<std::vector<std::size_t>> runs_by_base(const PreparedSweep& sweep,
                                                   std::span<const RunRecord> records) {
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
    std::vector<std::size_t>& queue = queues[sweep.file.derivations[combination].base];
    auto record = std::ranges::lower_bound(records, combination * plan.seeds.size(), {}, &RunRecord::run);
    for (; record != records.end() && plan.combination_of(record->run) == combination; ++record) {
      if (record->status == Status::running)
        queue.push_back(static_cast<std::size_t>(record - records.begin()));
    }
  }
  return queues;
}

void fill_record(RunRecord& record, const Outcome& outcome, const Baselines& baselines,
                 const Learning& learning, bool weighs_classes) {
  const Dataset& dataset = baselines.dataset();
  // Another pass would slow the short runs of a generated problem, whose classes are seldom uneven.
  const bool wants_outputs = dataset.coding.task == Task::regress || weighs_classes ||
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

}  // namespace

SweepTrainer::SweepTrainer(const PreparedSweep& sweep, SweepProgress& progress, const Monitor& monitor)
    : sweep_(sweep),
      progress_(progress),
      monitor_(monitor),
      weighs_classes_(sweep.file.plan.weighs_classes()),
      work_(sweep.bases.size()),
      finished_(progress.runs.records.size()) {
  for (std::size_t base = 0; std::vector<std::size_t>& queue : runs_by_base(sweep, progress.runs.records)) {
    finished_ -= queue.size();
    work_[base++].queue = std::move(queue);
  }
}

bool SweepTrainer::train(const std::stop_token& stop) {
  // Many bases, each with too few runs for all threads, are shared out whole.
  const std::size_t threads = sweep_.file.plan.output.threads;
  const std::size_t runs = progress_.runs.records.size();
  constexpr std::size_t kRunsThatFillAThread = 128;
  const bool by_base =
      work_.size() >= threads && runs < kRunsThatFillAThread * threads * work_.size() &&
      std::ranges::all_of(sweep_.bases, [](const SweepBase& base) { return base.dataset.has_value(); });
  parallel_for(work_.size(), by_base ? threads : 1, [&](std::size_t base) {
    train_base(sweep_.bases[base], work_[base], by_base ? 1 : threads, stop);
  });
  return finished_ == runs;
}

void SweepTrainer::train_base(const SweepBase& base, BaseWork& work, std::size_t threads,
                              const std::stop_token& stop) {
  std::vector<std::size_t>& queue = work.queue;
  if (queue.empty() || stop.stop_requested()) return;
  if (!work.baselines) {
    work.baselines.emplace(base.dataset ? *base.dataset
                                        : work.reloaded.emplace(load_chosen_data(base.choices, {}).dataset));
  }
  const Baselines& baselines = *work.baselines;
  const Dataset& dataset = baselines.dataset();
  auto in_flight = train_many(
      dataset, queue.size(), [&](std::size_t k) { return queued_run(queue[k], base, dataset); },
      sweep_.file.plan.curve_epochs,
      [&](std::size_t k, const FinishedRun& result) { finish(queue[k], result, baselines); }, threads, stop);

  const std::lock_guard lock(mutex_);
  for (auto& entry : in_flight) progress_.in_flight[queue[entry.first]] = std::move(entry.second);
  const auto is_finished = [&](std::size_t place) {
    return progress_.runs.records[place].status != Status::running;
  };
  std::erase_if(queue, is_finished);
  if (!queue.empty()) return;
  work.baselines.reset();
  work.reloaded.reset();
}

QueuedRun SweepTrainer::queued_run(std::size_t place, const SweepBase& base, const Dataset& dataset) {
  const SweepPlan& plan = sweep_.file.plan;
  const std::size_t run = progress_.runs.records[place].run;
  const RunPlan& run_plan = sweep_.run_plans[plan.combination_of(run)];
  NetworkSettings network = run_plan.network;
  Learning learning = run_plan.learning;
  network.seed = learning.dropout_seed = plan.seed_of(run);
  {
    const std::lock_guard lock(mutex_);
    if (auto begun = progress_.in_flight.extract(place)) return {{}, learning, std::move(begun.mapped())};
  }
  if (base.weights) return {*base.weights, learning};
  return {starting_network(network, dataset.train.inputs.columns, dataset.train.targets.columns), learning};
}

void SweepTrainer::finish(std::size_t place, const FinishedRun& result, const Baselines& baselines) {
  RunRecord& record = progress_.runs.records[place];
  fill_record(record, result.outcome, baselines,
              sweep_.run_plans[sweep_.file.plan.combination_of(record.run)].learning, weighs_classes_);
  std::ranges::copy(result.errors, progress_.runs.errors_of(place).begin());
  const std::size_t runs = progress_.runs.records.size();
  if (++finished_ % (1 + runs / 2000) != 0) return;
  const std::lock_guard lock(mutex_);
  monitor_.progress("Training", static_cast<double>(finished_) / static_cast<double>(runs));
}

SweepRuns train_sweep(const PreparedSweep& sweep, std::span<const std::size_t> chosen,
                      const Monitor& monitor) {
  SweepProgress progress{SweepRuns::awaiting(chosen, sweep.file.plan.curve_epochs.size())};
  SweepTrainer(sweep, progress, monitor).train(monitor.stop);
  progress.runs.drop_unfinished();
  return std::move(progress.runs);
}

}  // namespace mlpviz
