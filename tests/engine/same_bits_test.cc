#include <doctest/doctest.h>

#include "core/engine/evaluate_many.h"
#include "core/engine/single_trainer.h"
#include "mlpviz/evaluate.h"
#include "support/made_up.h"

namespace mlpviz::testing {
namespace {

struct Ending {
  Network network;
  std::vector<float> memory;
  Metrics metrics;

  bool operator==(const Ending&) const = default;
};

Ending trained(const Trial& trial, Layout layout, std::size_t threads = 1) {
  Run run{{trial.network}, trial.learning};
  Run neighbour = run;
  neighbour.learning.eta *= 2;
  std::vector<Run*> runs{&run};
  if (layout == Layout::networks) runs.insert(runs.begin(), &neighbour);
  LockstepTrainer(layout, run, trial.dataset, threads).advance(runs, trial.learning.epochs, {});
  REQUIRE(run.state.epoch == trial.learning.epochs);
  return {run.state.network, run.state.memory, measured(run, trial.dataset, threads)};
}

}  // namespace

TEST_CASE("every layout gives the same bits on every instruction set") {
  for (std::uint64_t seed = 1; seed <= 120; ++seed) {
    CAPTURE(seed);
    Trial trial = random_trial(seed, seed % 4 == 0 ? 53 : 10);
    trial.learning.stop = {StopRule::Figure::error, -1};  // so that the layout measures too
    const Ending expected = trained(trial, Layout::tiled);
    on_each_target([&] {
      CHECK(trained(trial, Layout::tiled) == expected);
      CHECK(trained(trial, Layout::networks) == expected);
      if (trial.learning.batch == 1) CHECK(trained(trial, Layout::online) == expected);
    });
  }
}

TEST_CASE("threads, skipped zeros and batches that come in parts leave the bits alone") {
  Random random(1, Stream::weights);
  Trial trial{random_dataset(random, 300, 150, 5),
              random_network(random, {150, 230, 110, 5}, Activation::relu, Activation::softmax),
              {}};
  for (float& input : trial.dataset.train.inputs.values) input = std::max(input, 0.0F);
  trial.learning = {.loss = Loss::cross_entropy,
                    .optimizer = Optimizer::adam,
                    .eta = 0.01F,
                    .shuffle = true,
                    .epochs = 1,
                    .stop = {}};
  for (const std::size_t batch : {32UL, 77UL, kFullBatch}) {
    CAPTURE(batch);
    trial.learning.batch = batch;
    const Ending expected = trained(trial, Layout::networks);
    std::size_t threads = 3;
    on_each_target([&] { CHECK(trained(trial, Layout::tiled, 1 + threads++ % 3) == expected); });
    CHECK(trained(trial, Layout::tiled, 3) == expected);
  }
}

TEST_CASE("threads that take the parts of a narrow network's batches in turn leave the bits alone") {
  Random random(2, Stream::weights);
  Trial trial{random_dataset(random, 11'000, 4, 3),
              random_network(random, {4, 20, 9, 3}, Activation::tanh, Activation::softmax),
              {.loss = Loss::cross_entropy, .momentum = 0.5F, .shuffle = true, .epochs = 2, .dropout = 0.1F}};
  trial.learning.schedule = {Schedule::Kind::linear};
  for (const std::size_t batch : {1'800UL, kFullBatch}) {
    CAPTURE(batch);
    trial.learning.batch = batch;
    const Ending expected = trained(trial, Layout::networks);
    for (const std::size_t threads : {2UL, 5UL}) CHECK(trained(trial, Layout::tiled, threads) == expected);
  }
}

TEST_CASE("the backward pass through wide layers has the same bits for one pattern and for a few") {
  Random random(3, Stream::weights);
  Trial trial{random_dataset(random, 50, 3, 2),
              random_network(random, {3, 405, 301, 2}, Activation::sigmoid, Activation::sigmoid),
              {.eta = 0.1F, .epochs = 1}};
  for (const std::size_t batch : {1UL, 7UL}) {
    CAPTURE(batch);
    trial.learning.batch = batch;
    const Ending expected = trained(trial, Layout::networks);
    on_each_target([&] {
      CHECK(trained(trial, Layout::tiled, 3) == expected);
      CHECK(trained(trial, batch == 1 ? Layout::online : Layout::tiled) == expected);
    });
  }
}

TEST_CASE("many networks at once have the errors that each has alone") {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    CAPTURE(seed);
    const auto [dataset, shape, learning] = random_trial(seed, seed % 3 == 0 ? 40 : 5);
    const auto parameters_of = [&](std::size_t network) {
      std::vector<float> parameters = shape.parameters();
      for (float& parameter : parameters) parameter *= static_cast<float>(network) / 32;
      return parameters;
    };
    std::vector<double> alone(70);
    for (std::size_t n = 0; n < alone.size(); ++n)
      alone[n] =
          evaluate(shape.with_parameters(parameters_of(n)), dataset.train, dataset.coding, learning.loss)
              .error;
    CHECK(errors_of_many(shape, alone.size(), parameters_of, dataset.train, dataset.coding, learning.loss) ==
          alone);
  }
}

TEST_CASE("single steps, pauses and a fresh trainer all lead to the same weights") {
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    CAPTURE(seed);
    const Trial trial = random_trial(seed, 5);
    SingleTrainer stepping({trial.network}, trial.dataset, trial.learning);
    while (stepping.epoch() < 1) stepping.step();
    stepping.advance_to(2);
    SingleTrainer resumed(stepping.state(), trial.dataset, trial.learning);
    resumed.advance_to(3);
    CHECK(resumed.state().network == trained(trial, Layout::tiled).network);
  }
}

TEST_CASE("the caller's handling of denormals is restored") {
  trained(random_trial(1, 3), Layout::tiled);
  volatile float tiny = 1e-38F;
  CHECK(tiny / 16 > 0);
}

}  // namespace mlpviz::testing
