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
};

Trainer::Trainer(Network start, Dataset dataset, const Learning& learning, const TrainerOptions& options)
    : Trainer(std::move(start), std::make_shared<const Dataset>(std::move(dataset)), learning, options) {}

Trainer::Trainer(Network start, std::shared_ptr<const Dataset> dataset, const Learning& learning,
                 const TrainerOptions& options) {
  if (!dataset) refuse("there is no dataset");
  state_ = std::make_unique<State>(
      State{dataset, learning, SingleTrainer({std::move(start)}, *dataset, learning, options.threads),
            Recorder(learning, options.keep_history)});
  check_can_learn(network(), *dataset, learning);
  state_->recorder.note(state_->engine);
}

Trainer::Trainer(Trainer&&) noexcept = default;
Trainer& Trainer::operator=(Trainer&&) noexcept = default;
Trainer::~Trainer() = default;

Status Trainer::run_epochs(Epoch count, const Monitor& monitor) {
  SingleTrainer& engine = state_->engine;
  if (status() == Status::interrupted) engine.judge();
  const Epoch end = epoch() + std::min(count, learning().epochs);
  const Epoch stride = epochs_between_progress_reports(network(), *dataset());
  while (status() == Status::running && epoch() < end) {
    monitor.progress("Training", static_cast<double>(epoch()) / static_cast<double>(learning().epochs));
    engine.advance_to(std::min({end, state_->recorder.next(), epoch() + stride}), monitor.stop);
    if (engine.state().position > 0) break;  // it was stopped, or diverged, in an epoch that steps began
    state_->update.reset();
    state_->presented.clear();
    state_->recorder.note(engine);
  }
  return status();
}

StepTrace Trainer::step() {
  if (status() == Status::diverged) refuse("the run has diverged, so it can take no further step");
  SingleTrainer& engine = state_->engine;
  StepTrace trace = engine.step();
  engine.judge();
  state_->update = trace.update;
  state_->presented = trace.patterns;
  if (engine.state().position == 0) state_->recorder.note(engine);
  return trace;
}

Status Trainer::status() const { return state_->engine.status(); }
Epoch Trainer::epoch() const { return state_->engine.epoch(); }
const Network& Trainer::network() const { return state_->engine.state().network; }
Score Trainer::score() const { return state_->engine.score(); }
Snapshot Trainer::snapshot() const { return {score(), network(), state_->update, state_->presented}; }
History Trainer::history() const { return recording_of(*this).history; }
const std::shared_ptr<const Dataset>& Trainer::dataset() const { return state_->dataset; }
const Learning& Trainer::learning() const { return state_->learning; }

Recording recording_of(const Trainer& trainer) {
  return Recorder(trainer.state_->recorder).finish(trainer.state_->engine.state(), trainer.snapshot());
}

Recording final_recording_of(Trainer trainer) {
  SingleTrainer& engine = trainer.state_->engine;
  Recording recording = std::move(trainer.state_->recorder).finish(engine.state(), trainer.snapshot());
  recording.outputs = engine.outputs();
  return recording;
}

}  // namespace mlpviz
