// The engine against the oracle and against itself, in hard trials.
#include <doctest/doctest.h>

#include <cmath>

#include "core/engine/evaluate.h"
#include "core/engine/trainer.h"
#include "engine/hard_trial.h"
#include "engine/oracle.h"

namespace mlpviz::testing {
namespace {

double largest_of(const std::vector<float>& values) {
  return std::abs(std::ranges::max(values, {}, [](float value) { return std::abs(value); }));
}

Runner after_training(const Trial& trial, Layout layout) {
  Runner runner{{trial.network}, trial.learning};
  // A neighbour with other rates, which may overflow, must not be felt.
  Runner neighbour = runner;
  neighbour.learning.eta *= 30;
  neighbour.learning.decay += 0.1F;
  if (trial.learning.optimizer == Optimizer::sgd) neighbour.learning.momentum = 0.9F;
  std::vector<Runner*> runners{&runner};
  if (layout == Layout::networks) runners.insert(runners.begin(), &neighbour);
  Squad(layout, runner, trial.dataset, 1).advance(runners, trial.learning.epochs, {});
  measured(runner, trial.dataset);
  return runner;
}

}  // namespace

TEST_CASE("the loss and its gradient are right for any targets, and in saturation") {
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
    Trainer trainer({trial.network}, trial.dataset, trial.learning);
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

TEST_CASE("long and wild runs end alike in every layout on every instruction set") {
  std::size_t diverged = 0;
  for (std::uint64_t seed = 1; seed <= 162; ++seed) {
    CAPTURE(seed);
    Trial trial = hard_trial(seed, seed % 5 == 0 ? 20 : 6);
    if (seed % 2 == 0) trial.learning.stop = {StopRule::Figure::accuracy, 0.9};
    const Runner expected = after_training(trial, Layout::tiled);
    diverged += expected.state.status == Status::diverged ? 1 : 0;
    on_each_target([&] {
      for (const Layout layout : {Layout::tiled, Layout::networks, Layout::online}) {
        if (layout == Layout::online && trial.learning.batch > 1) continue;
        const Runner found = after_training(trial, layout);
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
