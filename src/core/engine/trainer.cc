#include "core/engine/trainer.h"

#include <cmath>

#include "core/engine/evaluate.h"
#include "core/engine/layout_choice.h"

namespace mlpviz {

const Metrics& measured(Runner& runner, const Dataset& dataset, std::size_t threads) {
  if (!runner.metrics) {
    runner.metrics =
        evaluate(runner.state.network, dataset.train, dataset.coding, runner.learning.loss, threads);
  }
  return *runner.metrics;
}

Score score_of(Runner& runner, const Dataset& dataset, std::size_t threads, Matrix* test_outputs) {
  Score score{runner.state.epoch, measured(runner, dataset, threads), {}};
  if (dataset.test.size() > 0) {
    const Metrics test = evaluate(runner.state.network, dataset.test, dataset.coding, runner.learning.loss,
                                  threads, test_outputs);
    score.test = if_finite(test);
  }
  return score;
}

Trainer::Trainer(const RunState& start, const Dataset& dataset, const Learning& learning, std::size_t threads)
    : dataset_(&dataset),
      threads_(threads),
      runner_{start, learning},
      squad_(std::make_unique<Squad>(layout_alone(runner_, dataset), runner_, dataset, threads)) {
  if (start.epoch == 0) advance_to(0);
}

void Trainer::advance_to(Epoch epoch, const std::stop_token& stop) {
  if (status() != Status::running) return;
  Runner* const runner = &runner_;
  squad_->advance({&runner, 1}, epoch, stop);
  if (score_ && score_->epoch != state().epoch) score_.reset();
}

StepTrace Trainer::step() {
  const Learning& learning = runner_.learning;
  StepTrace trace;
  trace.epoch = epoch();
  trace.update = squad_->updates_before(epoch(), state().position) + 1;
  trace.before = state().network;
  trace.patterns = squad_->step(runner_);
  score_.reset();
  trace.after = state().network;

  const Patterns batch = dataset_->train.subset(trace.patterns);
  trace.layers = signals_of(trace.before, batch, learning.loss, learning.flat_spot);
  trace.gradient = gradient_of(trace.before, batch, learning.loss, learning.flat_spot);
  trace.memory = memory();
  return trace;
}

std::vector<Network> Trainer::memory() const {
  const std::size_t count = state().network.parameter_count();
  const std::size_t slots = memory_slots(runner_.learning);
  std::vector<float> values = state().memory;
  values.resize(slots * count);
  std::vector<Network> kept;
  for (std::size_t slot = 0; slot < slots; ++slot)
    kept.push_back(state().network.with_parameters(std::span(values).subspan(slot * count, count)));
  return kept;
}

Score Trainer::score() {
  if (!runner_.metrics) {
    runner_.metrics = evaluate(state().network, dataset_->train, dataset_->coding, runner_.learning.loss,
                               threads_, &runner_.outputs);
  }
  if (!score_) score_ = score_of(runner_, *dataset_, threads_, &test_outputs_);
  return *score_;
}

Outputs Trainer::outputs() {
  score();
  if (runner_.outputs.rows == 0)
    runner_.outputs = outputs_of(state().network, dataset_->train.inputs, threads_);
  return {runner_.outputs, test_outputs_};
}

Snapshot Trainer::snapshot() { return {score(), state().network, {}, {}}; }

}  // namespace mlpviz
