// The engine against the oracle and against itself, in hard trials.
#include <doctest/doctest.h>

#include <cmath>

#include "core/engine/single_trainer.h"
#include "engine/hard_trial.h"
#include "engine/oracle.h"
#include "mlpviz/evaluate.h"

namespace mlpviz::testing {
namespace {

double largest_of(const std::vector<float>& values) {
  return std::abs(std::ranges::max(values, {}, [](float value) { return std::abs(value); }));
}

bool same_numbers(const std::vector<float>& some, const std::vector<float>& others) {
  return std::ranges::equal(some, others,
                            [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); });
}

Run after_training(const Trial& trial, Layout layout) {
  Run run{{trial.network}, trial.learning};
  // A neighbour with other rates, which may overflow, must not be felt.
  Run neighbour = run;
  neighbour.learning.eta *= 30;
  neighbour.learning.decay += 0.1F;
  if (trial.learning.optimizer == Optimizer::sgd) neighbour.learning.momentum = 0.9F;
  std::vector<Run*> runs{&run};
  if (layout == Layout::networks) runs.insert(runs.begin(), &neighbour);
  LockstepTrainer(layout, run, trial.dataset, 1).advance(runs, trial.learning.epochs, {});
  measured(run, trial.dataset);
  return run;
}

}  // namespace

TEST_CASE("the loss and its gradient are right for any targets, and in saturation" *
          doctest::test_suite("long")) {
  for (std::uint64_t seed = 1; seed <= 540; ++seed) {
    CAPTURE(seed);
    Trial trial = hard_trial(seed, 5);
    if (trial.network.layers.back().activation == Activation::step) continue;  // which has no gradient
    trial.learning.flat_spot = 0;
    const Patterns& patterns = trial.dataset.train;
    Oracle oracle(trial.network, trial.learning);
    const double error = oracle.error(patterns);
    REQUIRE(evaluate(trial.network, patterns, trial.dataset.coding, trial.learning.loss).error ==
            doctest::Approx(error).epsilon(2e-5));

    const std::vector<float> gradient =
        gradient_of(trial.network, patterns, trial.learning.loss).parameters();
    const std::vector<double> exact = oracle.gradient(patterns);
    const double scale = 1 + largest_of(gradient);
    for (std::size_t k = 0; k < gradient.size(); ++k) {
      const double difference = oracle.finite_difference(patterns, k);
      REQUIRE(std::abs(exact[k] - difference) < 1e-6 * scale);
      REQUIRE(std::abs(gradient[k] - difference) < 1e-4 * scale);
    }
  }
}

// Two runs at a large rate part ways, whoever computes them. So the oracle starts each step from the
// engine's weights; its optimizer gets the engine's gradient, and keeps its own memory throughout.
TEST_CASE("every update of a long run follows the published rule") {
  std::size_t updates = 0;
  for (std::uint64_t seed = 1; seed <= 216; ++seed) {
    const Trial trial = hard_trial(seed, 4);
    SingleTrainer trainer({trial.network}, trial.dataset, trial.learning);
    Oracle oracle(trial.network, trial.learning);
    for (int step = 0; step < 100 && largest_of(trainer.state().network.parameters()) < 300;
         ++step, ++updates) {
      INFO("seed ", seed, ", ", name_of(trial.learning.optimizer), ", step ", step);
      const StepTrace trace = trainer.step();
      const std::vector<float> before = trace.before.parameters();
      const std::vector<float> gradient = trace.gradient.parameters();
      const std::vector<float> after = trace.after.parameters();
      oracle.parameters.assign(before.begin(), before.end());
      const std::vector<double> exact = oracle.gradient(trial.dataset.train.subset(trace.patterns));
      oracle.update({gradient.begin(), gradient.end()});
      const double gradient_slack = 1e-3 * largest_of(gradient) + 1e-5 * std::pow(1 + largest_of(before), 2);
      const double weight_slack = 1e-4 * (largest_of(before) + largest_of(after));
      bool right_gradient = true;
      bool right_weights = true;
      for (std::size_t k = 0; k < before.size(); ++k) {
        right_gradient &= std::abs(gradient[k] - exact[k]) <= gradient_slack;
        right_weights &= std::abs(after[k] - oracle.parameters[k]) <= weight_slack;
      }
      CHECK(right_gradient);
      CHECK(right_weights);
      if (!right_gradient || !right_weights) break;
    }
  }
  CHECK(updates > 10'000);
}

TEST_CASE("every layout on every instruction set gives the bits of the plain loops") {
  std::size_t epochs = 0;
  for (std::uint64_t seed = 1; seed <= 162; ++seed) {
    CAPTURE(seed);
    const Trial trial = hard_trial(seed, seed % 5 == 0 ? 20 : 6);
    const Epoch end = after_training(trial, Layout::tiled).state.epoch;  // the last before any overflow
    SingleTrainer plain({trial.network}, trial.dataset, trial.learning);
    while (plain.epoch() < end) plain.step();
    epochs += end;
    on_each_target([&] {
      for (const Layout layout : {Layout::tiled, Layout::networks, Layout::online}) {
        if (layout == Layout::online && trial.learning.batch > 1) continue;
        const RunState found = after_training(trial, layout).state;
        CHECK(found.network == plain.state().network);
        CHECK(same_numbers(found.memory, plain.state().memory));
      }
    });
  }
  CHECK(epochs > 15'000);
}

TEST_CASE("a leap over several updates ends where single steps do") {
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    CAPTURE(seed);
    const Trial trial = hard_trial(seed, 20);
    SingleTrainer stepping({trial.network}, trial.dataset, trial.learning);
    SingleTrainer leaping({trial.network}, trial.dataset, trial.learning);
    for (const std::uint64_t updates : {2, 7, 1, 23}) {
      for (std::uint64_t step = 1; step < updates; ++step) stepping.step_untraced();
      CHECK(leaping.step_untraced(updates) == stepping.step_untraced());
      if (!(largest_of(stepping.state().network.parameters()) < 300)) break;
      CHECK(same_numbers(leaping.state().network.parameters(), stepping.state().network.parameters()));
    }
  }
}

TEST_CASE("the vector code gives the signals, gradient and weights of each plain step") {
  for (std::uint64_t seed = 1; seed <= 162; ++seed) {
    CAPTURE(seed);
    const Trial trial = hard_trial(seed, 20);
    const Learning& learning = trial.learning;
    on_each_target([&] {
      SingleTrainer plain({trial.network}, trial.dataset, learning);
      SingleTrainer vector({trial.network}, trial.dataset, learning);
      for (int step = 0; step < 5 && largest_of(plain.state().network.parameters()) < 300; ++step) {
        const StepTrace trace = plain.step();
        CHECK(vector.step_untraced() == trace.patterns);
        CHECK(same_numbers(vector.state().network.parameters(), trace.after.parameters()));
        const Patterns batch = trial.dataset.train.subset(trace.patterns);
        CHECK(gradient_of(trace.before, batch, learning.loss, learning.flat_spot) == trace.gradient);
        const std::vector<Signals> layers =
            signals_of(trace.before, batch, learning.loss, learning.flat_spot);
        for (std::size_t l = 0; l < layers.size(); ++l) {
          CHECK(layers[l].sums == trace.layers[l].sums);
          CHECK(layers[l].outputs == trace.layers[l].outputs);
          CHECK(layers[l].deltas == trace.layers[l].deltas);
        }
      }
    });
  }
}

TEST_CASE("long and wild runs end alike in every layout on every instruction set" *
          doctest::test_suite("long")) {
  std::size_t diverged = 0;
  for (std::uint64_t seed = 1; seed <= 162; ++seed) {
    CAPTURE(seed);
    Trial trial = hard_trial(seed, seed % 5 == 0 ? 20 : 6);
    if (seed % 2 == 0) trial.learning.stop = {StopRule::Figure::accuracy, 0.9};
    const Run expected = after_training(trial, Layout::tiled);
    diverged += expected.state.status == Status::diverged ? 1 : 0;
    on_each_target([&] {
      for (const Layout layout : {Layout::tiled, Layout::networks, Layout::online}) {
        if (layout == Layout::online && trial.learning.batch > 1) continue;
        const Run found = after_training(trial, layout);
        CHECK(found.state.status == expected.state.status);
        CHECK(found.state.epoch == expected.state.epoch);
        CHECK(found.state.network == expected.state.network);
        CHECK(found.metrics == expected.metrics);
      }
    });
  }
  CHECK(diverged > 5);
  CHECK(diverged < 81);
}

}  // namespace mlpviz::testing
