#include "engine/hard_trial.h"

#include <array>

namespace mlpviz::testing {
namespace {

// Classes at any levels, bits of their own, or quantities, all within the output's range.
void draw_targets(Random& random, Activation output, Dataset& dataset) {
  const Interval range = range_of(output);
  const double low = std::max(range.low, -3.0);
  const double high = std::min(range.high, 3.0);
  const double middle = (low + high) / 2;
  const Interval levels{random.uniform(low, middle), random.uniform(middle, high)};
  dataset.coding.target_levels = levels;
  const std::uint64_t kind = random.below(3);
  for (float& target : dataset.train.targets.values) {
    const bool yes = kind == 0 ? target == 1 : random.below(2) == 1;
    target = static_cast<float>(kind == 2 ? random.uniform(low, high) : yes ? levels.high : levels.low);
  }
  if (kind == 0) dataset.coding.classes.resize(std::max<std::size_t>(dataset.train.targets.columns, 2));
}

}  // namespace

Trial hard_trial(std::uint64_t seed, std::size_t widest) {
  using enum Activation;
  constexpr std::array<std::pair<Activation, Loss>, 9> kEndings{{{sigmoid, Loss::cross_entropy},
                                                                 {softmax, Loss::cross_entropy},
                                                                 {sigmoid, Loss::squared},
                                                                 {softmax, Loss::squared},
                                                                 {tanh, Loss::squared},
                                                                 {relu, Loss::squared},
                                                                 {leaky_relu, Loss::squared},
                                                                 {linear, Loss::squared},
                                                                 {step, Loss::squared}}};
  Random random(seed, Stream::weights);
  const auto one_of = [&]<class Value>(std::initializer_list<Value> values) {
    return std::data(values)[random.below(values.size())];
  };
  const Activation output = kEndings[seed % kEndings.size()].first;
  std::vector<std::size_t> widths(output == step ? 2 : 2 + random.below(3));
  for (std::size_t& width : widths) width = 1 + random.below(widest);
  if (output == softmax) ++widths.back();

  Trial trial;
  trial.dataset = random_dataset(random, one_of({1UL, 4UL, 9UL, 23UL}), widths.front(), widths.back());
  draw_targets(random, output, trial.dataset);
  trial.network = random_network(random, widths, output, output);
  const float gain = one_of({1.0F, 4.0F, 20.0F});
  for (Layer& layer : trial.network.layers) {
    if (&layer != &trial.network.layers.back())
      layer.activation = one_of({sigmoid, tanh, relu, leaky_relu, linear});
    for (float& weight : layer.weights.values) weight *= gain;
  }

  Learning& learning = trial.learning;
  learning.loss = kEndings[seed % kEndings.size()].second;
  learning.optimizer = static_cast<Optimizer>(seed / kEndings.size() % names_of(Optimizer{}).size());
  learning.eta = one_of({0.02F, 0.5F, 3.0F, 80.0F});
  if (learning.optimizer == Optimizer::sgd || learning.optimizer == Optimizer::nesterov)
    learning.momentum = one_of({0.0F, 0.5F, 0.99F});
  learning.decay = one_of({0.0F, 0.0F, 0.3F});
  learning.l1 = one_of({0.0F, 0.0F, 0.05F});
  learning.flat_spot = one_of({0.0F, 0.1F});
  learning.batch = one_of({1UL, 1UL, 3UL, 7UL, kFullBatch});
  learning.shuffle = one_of({false, true});
  learning.freeze_biases = one_of({false, false, true});
  learning.epochs = 150;
  return trial;
}

}  // namespace mlpviz::testing
