#include "core/train/many_runs.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "mlpviz/trainer.h"
#include "support/made_up.h"

namespace mlpviz::testing {
namespace {

std::vector<FinishedRun> finished_runs(const Dataset& dataset, const std::vector<QueuedRun>& runs,
                                       std::size_t threads) {
  std::vector<FinishedRun> all(runs.size());
  const std::vector<Epoch> sampled{0, 2, 1000000};
  train_many(
      dataset, runs.size(), [&](std::size_t k) { return runs[k]; }, sampled,
      [&](std::size_t k, const FinishedRun& result) { all[k] = result; }, threads, {});
  return all;
}

void check_as_alone(const Dataset& dataset, const std::vector<QueuedRun>& runs) {
  std::vector<History> alone;
  for (const QueuedRun& run : runs) {
    Trainer trainer(run.start, dataset, run.learning, {.keep_history = false});
    trainer.run();
    alone.push_back(trainer.history());
  }
  std::size_t threads = 0;
  on_each_target([&] {
    const std::vector<FinishedRun> together = finished_runs(dataset, runs, 1 + threads++ % 3);
    for (std::size_t k = 0; k < runs.size(); ++k) {
      const Outcome& expected = alone[k].outcome;
      const Outcome& outcome = together[k].outcome;
      REQUIRE(outcome.status == expected.status);
      REQUIRE(outcome.last.score == expected.last.score);
      REQUIRE(outcome.last.network == expected.last.network);
      if (outcome.status == Status::epoch_limit) REQUIRE(outcome.trend == expected.trend);
      REQUIRE(together[k].errors.front() == alone[k].curve.front().train.error);
      REQUIRE(together[k].errors.back() == expected.last.score.train.error);
    }
  });
}

std::vector<QueuedRun> xor_runs(std::size_t hidden, std::size_t count) {
  Learning learning;
  learning.stop = {StopRule::Figure::error, 0.0005};
  std::vector<QueuedRun> runs;
  for (std::uint64_t seed = 1; seed <= count; ++seed)
    runs.push_back({make_network({2, hidden, 1}, {.seed = seed}), learning});
  return runs;
}

}  // namespace

TEST_CASE("runs trained together equal runs trained alone, over random settings") {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    CAPTURE(seed);
    Trial trial = random_trial(seed, 4);
    Random random(seed, Stream::order);
    if (seed % 2 == 0)
      trial.dataset.test =
          random_dataset(random, 3 * seed, trial.network.inputs(), trial.network.outputs()).train;
    std::vector<QueuedRun> runs(1 + random.below(90), {trial.network, trial.learning});
    for (QueuedRun& run : runs) {
      Learning& learning = run.learning;
      learning.epochs = 12;
      learning.eta *= static_cast<float>(random.uniform(0.1, 20));
      learning.momentum *= static_cast<float>(random.below(2));
      learning.decay *= static_cast<float>(random.below(2));
      learning.stop = {StopRule::Figure::max_error, random.uniform(0.2, 0.8)};
      if (random.below(40) == 0) learning.shuffle = !learning.shuffle;
    }
    check_as_alone(trial.dataset, runs);
  }
}

TEST_CASE("a diverging run leaves its neighbours alone") {
  std::vector<QueuedRun> runs = xor_runs(3, 30);
  for (std::size_t k = 0; k < runs.size(); ++k) {
    runs[k].start.layers[1].activation = Activation::linear;
    runs[k].learning.eta = k % 3 == 0 ? 2.5F : 0.2F;
    runs[k].learning.epochs = 400;
  }
  const std::vector<FinishedRun> all = finished_runs(xor_dataset(), runs, 1);
  CHECK(all[0].outcome.status == Status::diverged);
  CHECK(all[1].outcome.status != Status::diverged);
  check_as_alone(xor_dataset(), runs);
}

// The expected shares and medians were measured with an independent program in float64.
TEST_CASE("XOR converges as often and as fast as it is known to") {
  struct Known {
    std::size_t hidden;
    double share;
    double median;
  };
  for (const Known known : {Known{2, 0.81, 4100}, Known{4, 1, 3450}}) {
    std::vector<double> epochs;
    for (const FinishedRun& result : finished_runs(xor_dataset(), xor_runs(known.hidden, 1000), 2)) {
      if (result.outcome.status == Status::converged)
        epochs.push_back(static_cast<double>(result.outcome.last.score.epoch));
    }
    std::sort(epochs.begin(), epochs.end());
    CHECK(std::abs(static_cast<double>(epochs.size()) / 1000 - known.share) < 0.04);
    CHECK(epochs[epochs.size() / 2] == doctest::Approx(known.median).epsilon(0.04));
  }
}

}  // namespace mlpviz::testing
