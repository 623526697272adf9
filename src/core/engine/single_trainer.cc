#include "core/engine/single_trainer.h"

#include <utility>

#include "core/base/error.h"
#include "core/engine/backpropagation.h"
#include "core/engine/layout_choice.h"
#include "core/model/checks.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

void check_can_go_on(const RunState& start, const Dataset& dataset, const Learning& learning) {
  if (start.position >= dataset.train.size())
    refuse("the run stands after pattern {} of an epoch of {}", start.position, dataset.train.size());
  const std::size_t memory = memory_slots(learning) * start.network.parameter_count();
  if (!start.memory.empty() && start.memory.size() != memory)
    refuse("the optimizer keeps {} numbers for this network, but the run has {}", memory,
           start.memory.size());
}

}  // namespace

const Metrics& measured(Run& run, const Dataset& dataset, std::size_t threads) {
  if (!run.metrics) {
    run.metrics = evaluate(run.state.network, dataset.train, dataset.coding, run.learning.loss, threads);
  }
  return *run.metrics;
}

Score score_of(Run& run, const Dataset& dataset, std::size_t threads) {
  Score score{run.state.epoch, measured(run, dataset, threads), {}};
  if (dataset.test.size() > 0) {
    const Metrics test =
        evaluate(run.state.network, dataset.test, dataset.coding, run.learning.loss, threads);
    score.test = if_finite(test);
  }
  if (dataset.validation.size() > 0)
    score.validation = if_finite(
        evaluate(run.state.network, dataset.validation, dataset.coding, run.learning.loss, threads));
  return score;
}

std::optional<Snapshot> best_snapshot(const Run& run, const Dataset& dataset, std::size_t threads) {
  if (!run.state.best) return std::nullopt;
  Run best{{.network = run.state.best->network, .epoch = run.state.best->epoch}, run.learning};
  if (best.state.epoch == run.state.epoch && run.state.position == 0) best.metrics = run.metrics;
  const Score score = score_of(best, dataset, threads);
  return Snapshot{score, std::move(best.state.network), {}, {}};
}

SingleTrainer::SingleTrainer(const RunState& start, const Dataset& dataset, const Learning& learning,
                             std::size_t threads, std::optional<RunState> ahead)
    : dataset_(&dataset), threads_(threads), run_{start, learning, {}, {}, std::move(ahead)} {
  check_can_train(start.network, dataset, learning);
  check_can_go_on(start, dataset, learning);
  check_threads(threads);
  lockstep_ = std::make_unique<LockstepTrainer>(layout_alone(run_, dataset), run_, dataset, threads);
  if (start.epoch == 0) advance_to(0);
}

void SingleTrainer::advance_to(Epoch epoch, const std::stop_token& stop) {
  if (status() != Status::running) return;
  Run* const run = &run_;
  lockstep_->advance({&run, 1}, epoch, stop, std::exchange(is_loaded_, false));
  is_loaded_ = status() != Status::diverged && status() != Status::interrupted && !run_.ahead;
  if (score_ && score_->epoch != state().epoch) score_.reset();
}

StepTrace SingleTrainer::step() {
  std::vector<std::size_t> patterns = lockstep_->next_batch(state());
  const std::uint64_t update = lockstep_->updates_before(epoch(), state().position) + 1;
  Network before = state().network;
  Learning scheduled = run_.learning;
  scheduled.eta = eta_after(run_.learning, epoch());
  StepTrace trace = backpropagate(run_.state, dataset_->train.subset(patterns), scheduled, update);
  trace.eta = scheduled.eta;
  trace.epoch = epoch();
  trace.update = update;
  trace.patterns = std::move(patterns);
  trace.before = std::move(before);
  trace.after = state().network;
  trace.memory = memory();
  move_past(trace.patterns.size());
  return trace;
}

std::vector<std::size_t> SingleTrainer::step_untraced(std::uint64_t updates) {
  const auto done = [&] { return lockstep_->updates_before(epoch(), state().position); };
  for (const std::uint64_t last = done() + updates - 1; done() < last;)
    move_past(lockstep_->learn_batches(run_, last - done()));
  std::vector<std::size_t> patterns = lockstep_->next_batch(state());
  move_past(lockstep_->learn_batches(run_, 1));
  return patterns;
}

void SingleTrainer::move_past(std::size_t patterns) {
  is_loaded_ = false;
  run_.state.position = (state().position + patterns) % dataset_->train.size();
  if (state().position == 0) ++run_.state.epoch;
  run_.metrics.reset();
  run_.outputs = {};
  run_.ahead.reset();
  score_.reset();
  if (state().position > 0 || dataset_->validation.size() == 0) return;
  const std::optional<Metrics> validation = score().validation;
  if (validation && improves_on(state().best, *validation))
    run_.state.best = {epoch(), validation->error, state().network};
}

void SingleTrainer::judge() {
  const bool whole_epoch = state().position == 0;
  const Learning& learning = run_.learning;
  if (!all_finite(state().network.parameters()) || (whole_epoch && !if_finite(score().train))) {
    run_.state.status = Status::diverged;
  } else if (whole_epoch && is_met(learning.stop, score().train)) {
    run_.state.status = Status::converged;
  } else if (whole_epoch && is_out_of_patience(learning, epoch(), state().best)) {
    run_.state.status = Status::stopped_early;
  } else {
    run_.state.status = epoch() < learning.epochs ? Status::running : Status::epoch_limit;
  }
}

void SingleTrainer::diverge_at(const RunState& finite) {
  is_loaded_ = false;
  run_ = {finite, run_.learning};
  run_.state.status = Status::diverged;
  score_.reset();
}

std::vector<Network> SingleTrainer::memory() const {
  const std::size_t count = state().network.parameter_count();
  const std::size_t slots = memory_slots(run_.learning);
  std::vector<float> values = state().memory;
  values.resize(slots * count);
  std::vector<Network> kept;
  kept.reserve(slots);
  for (std::size_t slot = 0; slot < slots; ++slot)
    kept.push_back(state().network.with_parameters(std::span(values).subspan(slot * count, count)));
  return kept;
}

// For a few patterns, loading the weights into the layout that suits evaluation would take longest.
Metrics SingleTrainer::metrics_on(const Patterns& part, Matrix* outputs) {
  constexpr std::size_t kFewPatterns = 64;
  if (is_loaded_ && part.size() <= kFewPatterns) return lockstep_->measure(part, outputs);
  return evaluate(state().network, part, dataset_->coding, run_.learning.loss, threads_, outputs);
}

Score SingleTrainer::score() {
  if (!run_.metrics) run_.metrics = metrics_on(dataset_->train, &run_.outputs);
  if (!score_) {
    const auto if_any = [&](const Patterns& part, Matrix* outputs) {
      return part.size() > 0 ? if_finite(metrics_on(part, outputs)) : std::nullopt;
    };
    score_ = {epoch(), *run_.metrics, if_any(dataset_->test, &test_outputs_),
              if_any(dataset_->validation, nullptr)};
  }
  return *score_;
}

bool SingleTrainer::keeps_an_earlier_epoch() const {
  return run_.learning.keep == Keep::best && state().best &&
         (state().best->epoch < epoch() || state().position > 0);
}

Outputs SingleTrainer::outputs() {
  const std::optional<BestEpoch>& best = state().best;
  const Network& kept = best && keeps_an_earlier_epoch() ? best->network : state().network;
  const auto outputs_for = [&](const Patterns& part) { return outputs_of(kept, part.inputs, threads_); };
  if (keeps_an_earlier_epoch())
    return {outputs_for(dataset_->train), outputs_for(dataset_->test), outputs_for(dataset_->validation)};
  score();
  if (run_.outputs.rows == 0) run_.outputs = outputs_for(dataset_->train);
  return {run_.outputs, test_outputs_,
          dataset_->validation.size() > 0 ? outputs_for(dataset_->validation) : Matrix()};
}

Snapshot SingleTrainer::snapshot() { return {score(), state().network, {}, {}}; }

}  // namespace mlpviz
