// One result on every machine: checksums of whole runs, as an x86-64 processor gave them.
// A change that is meant to alter results takes the new checksums from the failures, on x86-64.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <hwy/targets.h>

#include <array>
#include <bit>
#include <cmath>

#include "core/engine/lockstep_trainer.h"
#include "engine/hard_trial.h"
#include "mlpviz/evaluate.h"

namespace mlpviz::testing {
namespace {

class BitChecksum {
 public:
  // The sign of a zero is not promised, nor which NaN it is.
  void add(double number) {
    const std::uint64_t bits = number == 0          ? 0
                               : std::isnan(number) ? 1
                                                    : std::bit_cast<std::uint64_t>(number);
    sum_ = Random::mix(sum_ + bits + 1);
  }
  void add(const std::vector<float>& numbers) {
    for (const float number : numbers) add(number);
  }
  std::string text() const { return fmt::format("{:016x}", sum_); }

 private:
  std::uint64_t sum_ = 0;
};

std::string checksum_of(const std::vector<Trial>& trials, Layout wanted, std::size_t threads) {
  BitChecksum checksum;
  for (const Trial& trial : trials) {
    const Layout layout = wanted == Layout::online && trial.learning.batch > 1 ? Layout::tiled : wanted;
    Run run{{trial.network}, trial.learning};
    LockstepTrainer(layout, run, trial.dataset, threads).advance(std::array{&run}, trial.learning.epochs, {});
    Matrix outputs;
    const Metrics metrics = evaluate(run.state.network, trial.dataset.train, trial.dataset.coding,
                                     trial.learning.loss, threads, &outputs);
    checksum.add(run.state.network.parameters());
    checksum.add(run.state.memory);
    checksum.add(outputs.values);
    for (const double figure : {static_cast<double>(run.state.epoch), metrics.error, metrics.sse,
                                metrics.max_error, metrics.accuracy.value_or(-1)})
      checksum.add(figure);
  }
  return checksum.text();
}

void check_recorded(const std::vector<Trial>& trials, const std::string& recorded) {
  on_each_target([&] {
    CHECK(checksum_of(trials, Layout::online, 1) == recorded);
    CHECK(checksum_of(trials, Layout::tiled, 1) == recorded);
    CHECK(checksum_of(trials, Layout::networks, 1) == recorded);
  });
}

// One for each pair of output and loss with each optimizer, at gentle rates.
template <class Change>
std::vector<Trial> trials_with(Change change) {
  std::vector<Trial> trials;
  for (std::uint64_t seed = 2001; seed <= 2054; ++seed) {
    Trial& trial = trials.emplace_back(hard_trial(seed, 5));
    trial.learning.eta = 0.02F;
    trial.learning.epochs = 20;
    change(trial);
  }
  return trials;
}

void scale(std::vector<float>& values, float factor) {
  for (float& value : values) value *= factor;
}

}  // namespace

#if HWY_ARCH_ARM_A64
TEST_CASE("an Arm processor runs the NEON code") {
  CHECK(Backend::network_lanes() == 16);  // four vectors of four lanes
}
#endif

TEST_CASE("random numbers have their recorded bits") {
  BitChecksum checksum;
  Random random(7, Stream::train_points);
  for (int draw = 0; draw < 10'000; ++draw) {
    checksum.add(random.uniform(-0.3, 1.7));
    checksum.add(random.normal(0.1, 3));
    checksum.add(static_cast<double>(random.below(1000)));
  }
  CHECK(checksum.text() == "c80aa6476fd321b7");
}

TEST_CASE("each optimizer gives its recorded bits, with every activation and loss") {
  const std::vector<std::pair<Optimizer, std::string>> recorded{
      {Optimizer::sgd, "6b182acea4bc1a17"},     {Optimizer::nesterov, "bc58d0d89662b23e"},
      {Optimizer::rmsprop, "9d002654a4f8e1de"}, {Optimizer::adam, "04ad952f5be9778b"},
      {Optimizer::rprop, "b2734aca86261329"},   {Optimizer::quickprop, "ed21a3187efd0e0e"}};
  for (const auto& entry : recorded) {
    INFO(name_of(entry.first));
    std::vector<Trial> trials;
    for (std::uint64_t seed = 1001; seed <= 1108; ++seed) {
      Trial trial = hard_trial(seed, seed % 5 == 0 ? 20 : 6);
      if (trial.learning.optimizer == entry.first) trials.push_back(std::move(trial));
    }
    check_recorded(trials, entry.second);
  }
}

// The smallest normal float is about 1e-38.
TEST_CASE("runs among denormal numbers give their recorded bits") {
  SUBCASE("products and squares underflow") {
    check_recorded(trials_with([](Trial& trial) {
                     scale(trial.dataset.train.inputs.values, 1e-19F);
                     scale(trial.network.layers[0].weights.values, 1e-19F);
                   }),
                   "4614520d89b0e93b");
  }
  SUBCASE("inputs and weights are denormal from the start") {
    check_recorded(trials_with([](Trial& trial) {
                     scale(trial.dataset.train.inputs.values, 2e-38F);
                     scale(trial.network.layers[0].weights.values, 2e-38F);
                   }),
                   "a6393ac08473731f");
  }
  SUBCASE("weights and memory decay to nothing") {
    check_recorded(trials_with([](Trial& trial) {
                     scale(trial.dataset.train.inputs.values, 0);
                     scale(trial.network.layers[0].weights.values, 1e-30F);
                     trial.learning.decay = 10;
                     trial.learning.l1 = 0;
                     trial.learning.epochs = 100;
                   }),
                   "9ff6a6ff2cae3b3f");
  }
  SUBCASE("saturated neurons pass back almost nothing") {
    check_recorded(trials_with([](Trial& trial) {
                     scale(trial.dataset.train.inputs.values, 100);
                     trial.learning.flat_spot = 0;
                   }),
                   "20c9ac88e29a4167");
  }
}

TEST_CASE("a large network gives its recorded bits on several threads, each of which flushes denormals") {
  Random random(3, Stream::weights);
  Trial trial;
  trial.dataset = random_dataset(random, 256, 150, 5);
  trial.network = random_network(random, {150, 230, 110, 5}, Activation::relu, Activation::softmax);
  for (std::size_t p = 0; p < trial.dataset.train.size(); ++p) {
    for (std::size_t i = 0; i < 150; i += 10) trial.dataset.train.inputs.at(p, i) *= 1e-16F;
  }
  trial.learning = {
      .loss = Loss::cross_entropy, .optimizer = Optimizer::adam, .batch = 64, .epochs = 1, .stop = {}};
  trial.learning.eta = 0.01F;
  on_each_target([&] {
    for (const std::size_t threads : {1UL, 3UL})
      CHECK(checksum_of({trial}, Layout::tiled, threads) == "b74fe96adf7e6e64");
  });
}

}  // namespace mlpviz::testing
