#include <doctest/doctest.h>

#include <cmath>

#include "core/engine/single_trainer.h"
#include "engine/oracle.h"
#include "mlpviz/evaluate.h"
#include "support/made_up.h"

namespace mlpviz::testing {
namespace {

void check_against_differences(const Network& network, const Patterns& patterns, Loss loss) {
  Learning learning;
  learning.loss = loss;
  Oracle oracle(network, learning);
  const std::vector<float> gradient = gradient_of(network, patterns, loss).parameters();
  double steepest = 0;
  for (std::size_t k = 0; k < gradient.size(); ++k) {
    const double difference = oracle.finite_difference(patterns, k);
    REQUIRE(std::abs(gradient[k] - difference) < 1e-6);
    steepest = std::max(steepest, std::abs(difference));
  }
  CHECK(steepest > 1e-3);
}

}  // namespace

TEST_CASE("the gradient equals finite differences") {
  using enum Activation;
  const std::vector<std::pair<Activation, Loss>> endings{
      {sigmoid, Loss::squared},      {tanh, Loss::squared},    {linear, Loss::squared},
      {leaky_relu, Loss::squared},   {softmax, Loss::squared}, {sigmoid, Loss::cross_entropy},
      {softmax, Loss::cross_entropy}};
  Random random(1, Stream::weights);
  for (const std::vector<std::size_t>& widths : {std::vector<std::size_t>{3, 2}, {2, 4, 3}, {1, 17, 3, 2}}) {
    for (const Activation hidden : {sigmoid, tanh, relu, leaky_relu, linear}) {
      for (const auto& ending : endings) {
        INFO(name_of(hidden), " to ", name_of(ending.first), " with ", widths.size(), " layers");
        const Dataset dataset = random_dataset(random, 5, widths.front(), widths.back());
        check_against_differences(random_network(random, widths, hidden, ending.first), dataset.train,
                                  ending.second);
      }
    }
  }
}

TEST_CASE("every optimizer follows its published rule") {
  for (std::uint64_t seed = 1; seed <= 150; ++seed) {
    const Trial trial = random_trial(seed, 6);
    INFO("seed ", seed, ", ", name_of(trial.learning.optimizer));
    SingleTrainer trainer({trial.network}, trial.dataset, trial.learning);
    Oracle oracle(trial.network, trial.learning);
    CHECK(trainer.score().train.error == doctest::Approx(oracle.error(trial.dataset.train)).epsilon(1e-6));
    for (int step = 0; step < 5; ++step)
      oracle.update(oracle.gradient(trial.dataset.train.subset(trainer.step().patterns)));

    const std::vector<float> start = trial.network.parameters();
    const std::vector<float> learned = trainer.state().network.parameters();
    double longest_move = 0;
    double largest_miss = 0;
    for (std::size_t k = 0; k < start.size(); ++k) {
      longest_move = std::max(longest_move, std::abs(oracle.parameters[k] - start[k]));
      largest_miss = std::max(largest_miss, std::abs(oracle.parameters[k] - learned[k]));
    }
    CHECK(largest_miss <= 2e-7 + 1e-3 * longest_move);
  }
}

TEST_CASE("the activations agree with the C library over the whole range") {
  std::vector<float> sums{-3e38F, -1000, 1000, 3e38F, 1e-12F};
  for (int k = -9000; k <= 9000; ++k) sums.push_back(static_cast<float>(k) / 101);
  const std::vector<Transfer> sigmoids = transfer_of(Activation::sigmoid, sums);
  const std::vector<Transfer> tanhs = transfer_of(Activation::tanh, sums);
  for (std::size_t k = 0; k < sums.size(); ++k) {
    const double sum = sums[k];
    REQUIRE(std::abs(sigmoids[k].output - 1 / (1 + std::exp(-sum))) < 2e-7);
    REQUIRE(std::abs(tanhs[k].output - std::tanh(sum)) <= 1e-6 * std::abs(std::tanh(sum)));
  }
}

TEST_CASE("cross-entropy stays finite for extreme logits") {
  const Network network{{layer_of({{0}, {0}, {0}}, {-431, 279, 427}, Activation::softmax)}};
  const Dataset dataset = dataset_of({{0}}, {{1, 0, 0}});
  CHECK(evaluate(network, dataset.train, dataset.coding, Loss::cross_entropy).error == 858);
}

}  // namespace mlpviz::testing
