#include "commands/explain/walkthrough.h"

#include <algorithm>

#include "commands/explain/own_pattern.h"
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
  const Learning& learning = settings.learning;
  RunState state{
      starting_network(settings.network, dataset.train.inputs.columns, dataset.train.targets.columns)};
  state = state_at(epoch, state, dataset, learning, threads, monitor);
  const bool ended = state.status != Status::running && state.status != Status::diverged &&
                     state.status != Status::interrupted;
  if (!ended || epoch == kLastEpoch || state.epoch == epoch) return state;

  monitor.note(fmt::format("Training would end at epoch {}; it goes on to epoch {} for this explanation.",
                           grouped_text(state.epoch), grouped_text(epoch)));
  state.status = Status::running;
  return state_at(epoch, state, dataset, ending_only_at(learning, epoch), threads, monitor);
}

// The step's batch through a network, with the step's masks.
std::pair<std::vector<Signals>, Losses> pass_of(const Network& network, const WorkedStep& step,
                                                const Dataset& dataset, Loss loss) {
  std::vector<Signals> layers;
  Patterns into = step.batch;
  for (const Layer& layer : network.layers) {
    if (!layers.empty()) into.inputs = layers.back().masked_outputs();
    layers.push_back(signals_of({{layer}}, into.inputs).front());
    layers.back().masks = step.trace.layers[layers.size() - 1].masks;
  }
  const Network last{{network.layers.back()}};
  Losses losses{{},
                evaluate(last, into, dataset.coding, loss).error,
                evaluate(network, dataset.train, dataset.coding, loss).error};
  for (const Metrics& each : evaluate_each(last, into, dataset.coding, loss))
    losses.each.push_back(each.error);
  return {std::move(layers), std::move(losses)};
}

}  // namespace

Walkthrough walk_through(const Settings& settings, const Dataset& dataset, const Monitor& monitor) {
  std::optional<Dataset> own;
  if (!settings.explanation.input.empty()) own = with_own_pattern(dataset, settings);
  return walk_from(chosen_start(settings, dataset, monitor), settings, dataset, own, monitor);
}

Walkthrough walk_from(const RunState& start, const Settings& settings, const Dataset& dataset,
                      const std::optional<Dataset>& own, const Monitor& monitor) {
  const Dataset& presented = own ? *own : dataset;
  if (start.status == Status::diverged) return {.steps = {}, .diverged = true};
  SingleTrainer trainer(start, presented, settings.learning);
  if (settings.explanation.pattern) trainer.skip_to(*settings.explanation.pattern - 1);

  const Loss loss = settings.learning.loss;
  Walkthrough walk;
  while (walk.steps.size() < settings.explanation.steps && !monitor.stop.stop_requested()) {
    WorkedStep step;
    step.memory_before = trainer.memory();
    step.trace = trainer.step();
    step.batch = presented.train.subset(step.trace.patterns);
    if (own) step.trace.patterns.clear();
    step.eta_before = (walk.steps.empty() ? step : walk.steps.back()).trace.eta;
    step.before = pass_of(step.trace.before, step, dataset, loss).second;
    std::tie(step.layers_after, step.after) = pass_of(step.trace.after, step, dataset, loss);
    walk.diverged = !step.is_finite();
    if (walk.diverged) break;
    walk.steps.push_back(std::move(step));
  }
  return walk;
}

Report verdict_on_steps(const Walkthrough& walk, const Learning& learning, const Monitor& monitor) {
  if (monitor.stop.stop_requested()) return {.verdict = Verdict::interrupted};
  if (!walk.diverged) return {};
  return {.verdict = Verdict::diverged,
          .complaints = {fmt::format(
              "the numbers overflowed before the end of step {}. Try a learning rate below --eta {}",
              walk.steps.size() + 1, short_text(learning.eta))}};
}

}  // namespace mlpviz
