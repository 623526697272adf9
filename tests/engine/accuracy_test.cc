// Which patterns count as right.
#include <doctest/doctest.h>

#include "core/engine/single_trainer.h"
#include "engine/hard_trial.h"
#include "mlpviz/evaluate.h"

namespace mlpviz::testing {
namespace {

// Whether a network with these sums is right about this target.
bool is_right(Activation output, const std::vector<float>& sums, const std::vector<float>& target,
              const std::vector<std::string>& classes) {
  Dataset dataset = dataset_of({{0}}, {target});
  dataset.coding.classes = classes;
  const Network network{{layer_of(std::vector(sums.size(), std::vector{0.0F}), sums, output)}};
  return evaluate(network, dataset.train, dataset.coding, Loss::squared).accuracy == 1.0;
}

}  // namespace

TEST_CASE("of named classes the largest output is the answer, whatever the activation") {
  using enum Activation;
  const std::vector<std::string> classes{"oak", "elm", "ash"};
  for (const Activation output : {sigmoid, tanh, linear, leaky_relu, softmax}) {
    CHECK(is_right(output, {-3, -1, -2}, {0, 1, 0}, classes));
    CHECK(is_right(output, {1, 2, 3}, {0, 0, 1}, classes));
    CHECK_FALSE(is_right(output, {1, 2, 3}, {0, 1, 0}, classes));
  }
  for (const Activation output : {step, relu}) {
    CHECK(is_right(output, {-3, -1, -2}, {1, 0, 0}, classes));
    CHECK_FALSE(is_right(output, {-3, -1, -2}, {0, 1, 0}, classes));
  }
}

TEST_CASE("bits of their own must all be on their side, and a softmax sets one") {
  using enum Activation;
  CHECK(is_right(sigmoid, {-1, 0, 2}, {0, 1, 1}, {}));
  CHECK_FALSE(is_right(sigmoid, {-3, -1, -2}, {0, 1, 0}, {}));
  CHECK(is_right(softmax, {0, 0.1F, 0}, {0, 1, 0}, {}));
  CHECK_FALSE(is_right(softmax, {1, 0, 0}, {0, 0, 0}, {}));
  CHECK_FALSE(is_right(softmax, {1, 0, 0}, {1, 1, 0}, {}));
}

TEST_CASE("accuracy is the share of patterns whose predicted class is the true one") {
  std::size_t compared = 0;
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    const Trial trial = hard_trial(seed, 6);
    const Coding& coding = trial.dataset.coding;
    if (coding.classes.empty()) continue;
    const Patterns& patterns = trial.dataset.train;
    const Matrix outputs = outputs_of(trial.network, patterns.inputs);
    const std::vector<Metrics> each = evaluate_each(trial.network, patterns, coding, trial.learning.loss);
    for (std::size_t p = 0; p < patterns.size(); ++p, ++compared)
      REQUIRE((each[p].accuracy == 1.0) ==
              (class_of(coding, outputs.row(p)) == class_of(coding, patterns.targets.row(p))));
  }
  CHECK(compared > 300);
}

TEST_CASE("a softmax whose targets add up to more than 1 learns their proportions") {
  constexpr std::size_t kClasses = 12;
  std::vector inputs(kClasses, std::vector(kClasses, 0.0F));
  std::vector targets(kClasses, std::vector(kClasses, 0.2F));
  for (std::size_t k = 0; k < kClasses; ++k) {
    inputs[k][k] = 1;
    targets[k][k] = 0.8F;
  }
  const Dataset dataset = dataset_of(inputs, targets);
  Random random(1, Stream::weights);
  Learning learning;
  learning.loss = Loss::cross_entropy;
  SingleTrainer trainer(
      {random_network(random, {kClasses, kClasses}, Activation::softmax, Activation::softmax)}, dataset,
      learning);
  trainer.advance_to(300);
  CHECK(trainer.score().train.accuracy == 1.0);
  CHECK(outputs_of(trainer.state().network, dataset.train.inputs).at(5, 5) ==
        doctest::Approx(0.8 / 3).epsilon(1e-4));
}

}  // namespace mlpviz::testing
