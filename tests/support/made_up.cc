#include "support/made_up.h"

#include <doctest/doctest.h>
#include <hwy/targets.h>

#include <cmath>

namespace mlpviz::testing {

Dataset dataset_of(const std::vector<std::vector<float>>& inputs,
                   const std::vector<std::vector<float>>& targets) {
  Dataset dataset;
  dataset.train = {matrix_of(inputs), matrix_of(targets)};
  dataset.coding = plain_coding(inputs.front().size(), targets.front().size());
  return dataset;
}

Dataset xor_dataset() {
  Dataset dataset = dataset_of({{0, 0}, {0, 1}, {1, 0}, {1, 1}}, {{0}, {1}, {1}, {0}});
  dataset.truth_table = true;
  return dataset;
}

Layer layer_of(const std::vector<std::vector<float>>& weights, std::vector<float> biases,
               Activation activation) {
  return {activation, matrix_of(weights), std::move(biases)};
}

Dataset random_dataset(Random& random, std::size_t patterns, std::size_t inputs, std::size_t outputs) {
  Dataset dataset;
  dataset.train = {Matrix::zeros(patterns, inputs), Matrix::zeros(patterns, outputs)};
  dataset.coding = plain_coding(inputs, outputs);
  for (float& input : dataset.train.inputs.values) {
    if (random.below(3) > 0) input = static_cast<float>(random.uniform(-1, 1));
  }
  for (std::size_t p = 0; p < patterns; ++p) {
    dataset.train.targets.at(p, random.below(outputs)) = outputs > 1 || p % 2 == 0 ? 1 : 0;
  }
  return dataset;
}

Network random_network(Random& random, const std::vector<std::size_t>& widths, Activation hidden,
                       Activation output) {
  Network network;
  for (std::size_t l = 1; l < widths.size(); ++l) {
    Layer layer{l + 1 < widths.size() ? hidden : output, Matrix::zeros(widths[l], widths[l - 1]),
                std::vector<float>(widths[l])};
    const double bound = 1 / std::sqrt(static_cast<double>(widths[l - 1]));
    for (float& weight : layer.weights.values) weight = static_cast<float>(random.uniform(-bound, bound));
    for (float& bias : layer.biases) bias = static_cast<float>(random.uniform(-0.5, 0.5));
    network.layers.push_back(std::move(layer));
  }
  return network;
}

Trial random_trial(std::uint64_t seed, std::size_t widest) {
  Random random(seed, Stream::weights);
  const auto one_of = [&]<class Value>(std::initializer_list<Value> values) {
    return std::data(values)[random.below(values.size())];
  };
  std::vector<std::size_t> widths(2 + random.below(3));
  for (std::size_t& width : widths) width = 1 + random.below(widest);
  using enum Activation;
  const Activation output = one_of({sigmoid, sigmoid, tanh, linear, softmax, softmax});
  if (output == softmax) ++widths.back();

  Trial trial;
  trial.dataset = random_dataset(random, one_of({1UL, 4UL, 9UL, 23UL}), widths.front(), widths.back());
  trial.network = random_network(random, widths, one_of({sigmoid, tanh, relu, leaky_relu, linear}), output);
  Learning& learning = trial.learning;
  if (output == sigmoid || output == softmax) learning.loss = one_of({Loss::squared, Loss::cross_entropy});
  learning.optimizer =
      seed % 3 == 0 ? Optimizer::sgd : static_cast<Optimizer>(random.below(names_of(Optimizer{}).size()));
  learning.eta = one_of({0.003F, 0.02F});
  if (learning.optimizer == Optimizer::sgd || learning.optimizer == Optimizer::nesterov)
    learning.momentum = one_of({0.0F, 0.7F});
  learning.decay = one_of({0.0F, 0.0F, 0.01F});
  learning.l1 = one_of({0.0F, 0.0F, 0.0F, 0.002F});
  learning.flat_spot = one_of({0.0F, 0.1F});
  learning.batch = one_of({1UL, 1UL, 3UL, 7UL, kFullBatch});
  learning.shuffle = one_of({false, true});
  learning.freeze_biases = one_of({false, false, true});
  learning.epochs = 3;
  return trial;
}

void on_each_target(const std::function<void()>& work) {
  for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
    const std::int64_t target = left & -left;
    if ((target & HWY_TARGETS) == 0) continue;
    INFO("on ", std::string(hwy::TargetName(target)));
    hwy::SetSupportedTargetsForTest(target);
    work();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace mlpviz::testing
