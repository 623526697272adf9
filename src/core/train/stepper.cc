#include "core/train/stepper.h"

#include <algorithm>
#include <utility>

namespace mlpviz {
namespace {

// Single updates are slow, so a run is searched only this far.
constexpr std::uint64_t kMostSearchedUpdates = 1000;

SingleTrainer trainer_at_start(const RecordedRun& run, std::size_t threads = 1) {
  return {run.recording.checkpoints.front(), run.dataset, run.learning, threads};
}

std::vector<Correction> first_corrections(const RecordedRun& run, std::size_t most) {
  std::vector<Correction> corrections;
  SingleTrainer trainer = trainer_at_start(run);
  const std::uint64_t last = std::min(run.updates(), kMostSearchedUpdates);
  for (std::uint64_t update = 1; update <= last && corrections.size() < most; ++update) {
    const Network before = trainer.state().network;
    trainer.step_untraced();
    if (trainer.state().network != before) corrections.push_back({update, trainer.state().network});
  }
  return corrections;
}

std::vector<TimedScore> first_scores(const RecordedRun& run, std::uint64_t updates) {
  constexpr std::uint64_t kMostScores = 500;
  std::vector<TimedScore> scores;
  SingleTrainer trainer = trainer_at_start(run);
  for (std::uint64_t update = 0; update <= updates; ++update) {
    if (update > 0) trainer.step_untraced();
    if (update % (updates / kMostScores + 1) == 0 || update == updates)
      scores.push_back({run.epochs_in(update), trainer.score()});
  }
  return scores;
}

}  // namespace

FirstUpdates first_updates(const RecordedRun& run, std::size_t frames) {
  FirstUpdates first{run.is_perceptron() ? run.updates()
                                         : std::min<std::uint64_t>(run.updates(), frames - 1)};
  if (first.count <= std::max<std::uint64_t>(frames, kMostSearchedUpdates))
    first.scores = first_scores(run, first.count);
  if (run.is_perceptron()) first.corrections = first_corrections(run, frames);
  return first;
}

std::vector<Network> weights_of_each_update(const RecordedRun& run) {
  constexpr std::uint64_t kMostUpdates = 5000;
  const std::uint64_t weights = run.updates() * run.last().network.parameter_count();
  const std::size_t batch = std::min<std::size_t>(run.learning.batch, run.dataset.train.size());
  if (run.updates() > kMostUpdates || weights > 1'000'000 || weights * batch > 100'000'000) return {};
  Stepper stepper(run);
  std::vector<Network> networks;
  for (std::uint64_t update = 0; update <= run.updates(); ++update)
    networks.push_back(stepper.network_at(update));
  return networks;
}

Stepper::Stepper(const RecordedRun& run, std::size_t threads)
    : trainer_(trainer_at_start(run, threads)), end_(run.last()), updates_(run.updates()) {}

const Network& Stepper::network_at(std::uint64_t update) {
  if (const std::uint64_t goal = std::min(update, updates_); goal > done_)
    presented_ = trainer_.step_untraced(goal - std::exchange(done_, goal));
  return trainer_.state().network;
}

Snapshot Stepper::at(std::uint64_t update) {
  // A leap to the end needs no replay, and is no single pattern's doing.
  if (update >= updates_ && done_ + 1 < updates_) return {end_.score, end_.network, updates_, {}};
  network_at(update);
  Snapshot snapshot = trainer_.snapshot();
  snapshot.updates = done_;
  if (update <= updates_) snapshot.presented = presented_;
  return snapshot;
}

}  // namespace mlpviz
