// Dropout, class weights, schedules and early stopping in the engine.
#include <doctest/doctest.h>

#include <cmath>
#include <numbers>

#include "core/engine/single_trainer.h"
#include "engine/hard_trial.h"
#include "engine/oracle.h"
#include "mlpviz/evaluate.h"

namespace mlpviz::testing {
namespace {

Trial regularized_trial(std::uint64_t seed) {
  Trial trial = hard_trial(seed, seed % 4 == 0 ? 40 : 6);
  Random random(seed, Stream::projection);
  Learning& learning = trial.learning;
  learning.epochs = std::min<Epoch>(learning.epochs, 12);
  learning.dropout = seed % 5 == 0 ? 0 : static_cast<float>(random.uniform(0.1, 0.7));
  learning.dropout_seed = seed;
  learning.schedule = {static_cast<Schedule::Kind>(seed / 2 % 4), seed % 2 == 0 ? Epoch{3} : 7, 0.5F};
  learning.patience = seed % 3;
  Dataset& dataset = trial.dataset;
  dataset.validation = random_dataset(random, 7, trial.network.inputs(), trial.network.outputs()).train;
  for (Patterns* part : {&dataset.train, &dataset.validation}) {
    while (seed % 7 < 4 && part->weights.size() < part->size())
      part->weights.push_back(static_cast<float>(random.uniform(0, 3)));
  }
  return trial;
}

RunState trained_in(Layout layout, const Trial& trial) {
  Run run{{trial.network}, trial.learning};
  Run neighbour = run;
  neighbour.learning.dropout /= 2;
  neighbour.learning.dropout_seed += 1;
  neighbour.learning.patience = 1;
  neighbour.learning.eta *= 3;
  std::vector<Run*> runs{&run};
  if (layout == Layout::networks) runs.insert(runs.begin(), &neighbour);
  LockstepTrainer(layout, run, trial.dataset).advance(runs, kLastEpoch, {});
  return run.state;
}

// A dropped neuron is one whose outgoing weights are multiplied by its mask.
Network with_masks(Network network, const StepTrace& trace, std::size_t pattern) {
  for (std::size_t l = 1; l < network.layers.size(); ++l) {
    Matrix& weights = network.layers[l].weights;
    for (std::size_t n = 0; n < weights.values.size(); ++n)
      weights.values[n] *= trace.layers[l - 1].mask(pattern, n % weights.columns);
  }
  return network;
}

}  // namespace

TEST_CASE("with dropout, weights, a schedule and patience, every layout gives the bits of the plain loops") {
  std::size_t stopped_early = 0;
  for (std::uint64_t seed = 1; seed <= 108; ++seed) {
    CAPTURE(seed);
    const Trial trial = regularized_trial(seed);
    if (trained_in(Layout::tiled, trial).status == Status::diverged) continue;
    SingleTrainer plain({trial.network}, trial.dataset, trial.learning);
    for (; plain.status() == Status::running; plain.judge()) plain.step();
    const RunState& expected = plain.state();
    stopped_early += expected.status == Status::stopped_early ? 1 : 0;
    on_each_target([&] {
      for (const Layout layout : {Layout::tiled, Layout::networks, Layout::online}) {
        if (layout == Layout::online && trial.learning.batch > 1) continue;
        const RunState found = trained_in(layout, trial);
        CHECK(found.status == expected.status);
        CHECK(found.epoch == expected.epoch);
        CHECK(found.network == expected.network);
        CHECK(found.best.value().epoch == expected.best.value().epoch);
        CHECK(found.best.value().network == expected.best.value().network);
      }
    });
  }
  CHECK(stopped_early > 20);
}

TEST_CASE("threads and a batch that comes in parts find the same masks") {
  Random random(3, Stream::weights);
  Dataset dataset = random_dataset(random, 700, 100, 3);
  for (std::size_t k = 0; k < 700; ++k) dataset.train.weights.push_back(k % 3 == 0 ? 2.5F : 0.5F);
  const Network start = random_network(random, {100, 150, 60, 3}, Activation::tanh, Activation::sigmoid);
  const Learning learning{.eta = 0.1F, .batch = kFullBatch, .epochs = 1, .dropout = 0.4F};
  SingleTrainer threaded({start}, dataset, learning, 3);
  threaded.advance_to(1);
  CHECK(threaded.state().network == SingleTrainer({start}, dataset, learning).step().after);
}

TEST_CASE("the gradient under dropout and weights is that of the thinned networks' weighted losses") {
  for (std::uint64_t seed = 1; seed <= 108; ++seed) {
    CAPTURE(seed);
    const Trial trial = regularized_trial(seed);
    const StepTrace trace = SingleTrainer({trial.network}, trial.dataset, trial.learning).step();
    const std::vector<float> found = trace.gradient.parameters();
    const Network ones = trial.network.with_parameters(std::vector<float>(found.size(), 1));
    std::vector<double> expected(found.size());
    double largest = 1;
    for (std::size_t p = 0; p < trace.patterns.size(); ++p) {
      const Patterns one = trial.dataset.train.subset({&trace.patterns[p], 1});
      const std::vector<double> thinned =
          Oracle(with_masks(trial.network, trace, p), trial.learning).gradient(one);
      const std::vector<float> masks = with_masks(ones, trace, p).parameters();
      for (std::size_t k = 0; k < found.size(); ++k) {
        expected[k] += thinned[k] * masks[k] * one.weight(0) / static_cast<double>(trace.patterns.size());
        largest = std::max(largest, std::abs(expected[k]));
      }
    }
    CHECK(std::ranges::equal(found, expected,
                             [&](double a, double b) { return std::abs(a - b) < 2e-3 * largest; }));
  }
}

TEST_CASE(
    "masks leave out their share, independently of their neighbours in the layer, batch, run and seed") {
  Random random(5, Stream::weights);
  const Dataset dataset = random_dataset(random, 200, 1, 1);
  const Network start = random_network(random, {1, 100, 100, 1}, Activation::tanh, Activation::sigmoid);
  Learning learning{.batch = kFullBatch, .dropout = 0.25F};
  SingleTrainer trainer({start}, dataset, learning);
  const StepTrace first = trainer.step();
  const std::vector<float>& masks = first.layers[0].masks.values;
  CHECK(std::ranges::count(masks, 0.0F) + std::ranges::count(masks, 1 / 0.75F) == 20'000);
  CHECK(std::abs(std::ranges::count(masks, 0.0F) - 5000) < 200);  // 3.3 standard deviations
  const auto both_dropped = [&](const std::vector<float>& others, std::size_t shift) {
    int count = 0;
    for (std::size_t n = 0; n < masks.size(); ++n)
      count += masks[n] + others[(n + shift) % masks.size()] == 0 ? 1 : 0;
    return count;
  };
  learning.dropout_seed = 2;
  for (const int count :
       {both_dropped(masks, 1), both_dropped(masks, 100), both_dropped(first.layers[1].masks.values, 0),
        both_dropped(trainer.step().layers[0].masks.values, 0),
        both_dropped(SingleTrainer({start}, dataset, learning).step().layers[0].masks.values, 0)})
    CHECK(std::abs(count - 1250) < 130);
}

TEST_CASE("a pattern of weight 3 counts in the error as three copies of it would") {
  Dataset dataset = xor_dataset();
  Random random(2, Stream::weights);
  const Network network = random_network(random, {2, 3, 1}, Activation::tanh, Activation::sigmoid);
  const Patterns copies = dataset.train.subset(std::vector<std::size_t>{0, 1, 1, 1, 3, 3});
  dataset.train.weights = {1, 3, 0, 2};
  for (const Loss loss : {Loss::squared, Loss::cross_entropy}) {
    CHECK(4 * evaluate(network, dataset.train, dataset.coding, loss).error ==
          doctest::Approx(6 * Oracle(network, {.loss = loss}).error(copies)).epsilon(1e-6));
  }
}

TEST_CASE("the schedules follow their formulas, and keep their rates under another limit") {
  using Kind = Schedule::Kind;
  const Learning cosine{.eta = 2, .epochs = 50, .schedule = {Kind::cosine}};
  for (Epoch epoch = 0; epoch < 50; ++epoch) {
    const auto done = static_cast<double>(epoch) / 50;
    CHECK(std::abs(eta_share(cosine, epoch) - (1 + std::cos(std::numbers::pi * done)) / 2) < 1e-14);
    CHECK(eta_share({.epochs = 50, .schedule = {Kind::linear}}, epoch) == doctest::Approx(1 - done));
    CHECK(eta_after(with_epoch_limit(cosine, 20), epoch) == eta_after(cosine, epoch));
  }
  CHECK(eta_after(cosine, 70) == eta_after(cosine, 49));
  const Learning steps{.eta = 2, .schedule = {Kind::step, 10, 0.5F}};
  CHECK(eta_after(steps, 9) == 2);
  CHECK(eta_after(steps, 10) == 1);
  CHECK(eta_after(steps, 35) == 0.25F);
}

}  // namespace mlpviz::testing
