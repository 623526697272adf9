#include "mlpviz/trainer.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/model/checks.h"
#include "core/train/recording.h"

namespace mlpviz {
namespace {

Epoch epochs_between_progress_reports(const Network& network, const Dataset& dataset) {
  constexpr std::size_t kProducts = 200'000'000;
  return std::max<Epoch>(1, kProducts / ((network.parameter_count() + 100) * dataset.train.size()));
}

}  // namespace

struct Trainer::State {
  std::shared_ptr<const Dataset> dataset;
  Learning learning;
  SingleTrainer engine;
  Recorder recorder;
  // While the last thing done was a step: its number and its patterns.
  std::optional<std::uint64_t> update = {};
  std::vector<std::size_t> presented = {};
  RunState before_steps = {};  // the start of the last epoch that steps have begun

  void forget_step() {
    update.reset();
    presented.clear();
  }

  // The run has come to its end, and its result is not the present.
  bool shows_best() const {
    const bool ended = engine.status() != Status::running && engine.status() != Status::interrupted;
    return ended && !update && engine.keeps_an_earlier_epoch();
  }

  Recording finished(Recorder whole, Snapshot now) const {
    Recording recording = std::move(whole).finish(engine.state(), std::move(now));
    recording.history.outcome.best = engine.best();
    recording.history.outcome.keep = learning.keep;
    return recording;
  }

  void undo_steps() {
    engine.diverge_at(before_steps);
    forget_step();
  }
};

Trainer::Trainer(Network start, Dataset dataset, const Learning& learning, const TrainerOptions& options)
    : Trainer(std::move(start), std::make_shared<const Dataset>(std::move(dataset)), learning, options) {}

Trainer::Trainer(Network start, std::shared_ptr<const Dataset> dataset, const Learning& learning,
                 const TrainerOptions& options) {
  if (!dataset) refuse("there is no dataset");
  check_can_learn(start, *dataset, learning);
  state_ = std::make_unique<State>(
      State{dataset, learning, SingleTrainer({std::move(start)}, *dataset, learning, options.threads),
            Recorder(options.keep_trend ? learning : Learning{.epochs = 0}, options.keep_history)});
  if (!score().test) with_context("the test patterns", [&] { check_finite(dataset->test); });
  if (!score().validation)
    with_context("the validation patterns", [&] { check_finite(dataset->validation); });
  state_->recorder.note(state_->engine);
}

Trainer::Trainer() = default;
Trainer::Trainer(Trainer&&) noexcept = default;
Trainer& Trainer::operator=(Trainer&&) noexcept = default;
Trainer::~Trainer() = default;

Trainer::State& Trainer::state() const {
  if (!state_) refuse("this trainer has been moved away");
  return *state_;
}

Status Trainer::run_epochs(Epoch count, const Monitor& monitor) {
  SingleTrainer& engine = state().engine;
  if (status() == Status::interrupted) engine.judge();
  const Epoch end = epoch() + std::min(count, learning().epochs);
  const Epoch stride = epochs_between_progress_reports(engine.state().network, *dataset());
  while (status() == Status::running && epoch() < end) {
    if (monitor.progress)
      monitor.progress("Training", static_cast<double>(epoch()) / static_cast<double>(learning().epochs));
    engine.advance_to(std::min({end, state().recorder.next(), epoch() + stride}), monitor.stop);
    if (engine.state().position == 0) {
      state().forget_step();
      state().recorder.note(engine);
    } else if (status() == Status::diverged) {
      state().undo_steps();
    }
  }
  return status();
}

StepTrace Trainer::step() {
  if (status() == Status::diverged) refuse("the run has diverged, so it can take no further step");
  SingleTrainer& engine = state().engine;
  if (engine.state().position == 0) state().before_steps = engine.state();
  StepTrace trace = engine.step();
  engine.judge();
  state().update = trace.update;
  state().presented = trace.patterns;
  if (status() == Status::diverged) state().undo_steps();
  if (engine.state().position == 0) state().recorder.note(engine);
  return trace;
}

Status Trainer::status() const { return state().engine.status(); }
Epoch Trainer::epoch() const { return state().engine.epoch(); }
const Network& Trainer::network() const {
  const RunState& now = state().engine.state();
  return now.best && state().shows_best() ? now.best->network : now.network;
}

Score Trainer::score() const {
  return state().shows_best() ? state().engine.best().value().score : state().engine.score();
}
Snapshot Trainer::snapshot() const {
  return {state().engine.score(), state().engine.state().network, state().update, state().presented};
}
History Trainer::history() const { return recording_of(*this).history; }
const std::shared_ptr<const Dataset>& Trainer::dataset() const { return state().dataset; }
const Learning& Trainer::learning() const { return state().learning; }

Recording recording_of(const Trainer& trainer) {
  return trainer.state().finished(trainer.state().recorder, trainer.snapshot());
}

Recording final_recording_of(Trainer trainer) {
  SingleTrainer& engine = trainer.state().engine;
  Recording recording = trainer.state().finished(std::move(trainer.state().recorder), trainer.snapshot());
  recording.outputs = engine.outputs();
  return recording;
}

TrainerState state_of(const Trainer& trainer) {
  const SingleTrainer& engine = trainer.state().engine;
  TrainerState saved{engine.state(), engine.ahead(), {}, {}, {}};
  trainer.state().recorder.save(saved);
  return saved;
}

Trainer resumed_trainer(TrainerState saved, std::shared_ptr<const Dataset> dataset, const Learning& learning,
                        std::size_t threads) {
  SingleTrainer engine(saved.run, *dataset, learning, threads, std::move(saved.ahead));
  if (engine.status() != Status::diverged) engine.judge();
  Recorder recorder(learning, saved.recording.whole);
  recorder.restore(std::move(saved));
  recorder.note(engine);
  Trainer trainer;
  trainer.state_ = std::make_unique<Trainer::State>(
      Trainer::State{std::move(dataset), learning, std::move(engine), std::move(recorder)});
  return trainer;
}

}  // namespace mlpviz
