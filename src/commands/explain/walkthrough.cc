#include "commands/explain/walkthrough.h"

#include <algorithm>

#include "commands/settings/training.h"
#include "core/base/numbers.h"
#include "core/engine/single_trainer.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

RunState state_at(Epoch epoch, const RunState& start, const Dataset& dataset, const Learning& learning,
                  std::size_t threads, const Monitor& monitor) {
  constexpr Epoch kReports = 200;
  const Epoch end = std::min(epoch, learning.epochs);
  SingleTrainer trainer(start, dataset, learning, threads);
  while (trainer.status() == Status::running && trainer.epoch() < end) {
    monitor.progress("Training", static_cast<double>(trainer.epoch()) / static_cast<double>(end));
    trainer.advance_to(std::min(trainer.epoch() + end / kReports + 1, end), monitor.stop);
  }
  return trainer.state();
}

RunState chosen_start(const Settings& settings, const Dataset& dataset, const Monitor& monitor) {
  const Epoch epoch = settings.explanation.at_epoch;
  const std::size_t threads = settings.output.threads;
  Learning learning = settings.learning;
  RunState state{
      starting_network(settings.network, dataset.train.inputs.columns, dataset.train.targets.columns)};
  state = state_at(epoch, state, dataset, learning, threads, monitor);
  const bool ended = state.status != Status::running && state.status != Status::diverged &&
                     state.status != Status::interrupted;
  if (!ended || epoch == kLastEpoch || state.epoch == epoch) return state;

  monitor.note(fmt::format("Training would end at epoch {}; it goes on to epoch {} for this explanation.",
                           grouped_text(state.epoch), grouped_text(epoch)));
  learning = with_epoch_limit(learning, epoch);
  learning.stop = {};
  learning.patience = 0;
  state.status = Status::running;
  return state_at(epoch, state, dataset, learning, threads, monitor);
}

Losses losses_of(const Network& network, const Patterns& batch, const Dataset& dataset, Loss loss) {
  Losses losses{{}, evaluate(network, batch, dataset.coding, loss).error, 0};
  for (const Metrics& each : evaluate_each(network, batch, dataset.coding, loss))
    losses.each.push_back(each.error);
  losses.all = evaluate(network, dataset.train, dataset.coding, loss).error;
  return losses;
}

}  // namespace

Walkthrough walk_through(const Settings& settings, const Dataset& dataset, const Monitor& monitor) {
  const RunState start = chosen_start(settings, dataset, monitor);
  if (start.status == Status::diverged) return {.steps = {}, .diverged = true};
  SingleTrainer trainer(start, dataset, settings.learning);
  if (settings.explanation.pattern) trainer.skip_to(*settings.explanation.pattern - 1);

  const Loss loss = settings.learning.loss;
  Walkthrough walk;
  while (walk.steps.size() < settings.explanation.steps && !monitor.stop.stop_requested()) {
    WorkedStep step;
    step.memory_before = trainer.memory();
    step.trace = trainer.step();
    step.batch = dataset.train.subset(step.trace.patterns);
    step.layers_after = signals_of(step.trace.after, step.batch.inputs);
    step.before = losses_of(step.trace.before, step.batch, dataset, loss);
    step.after = losses_of(step.trace.after, step.batch, dataset, loss);
    walk.diverged = !step.is_finite();
    if (walk.diverged) break;
    walk.steps.push_back(std::move(step));
  }
  return walk;
}

}  // namespace mlpviz
