#include "commands/explain/homework.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "commands/explain/walkthrough.h"
#include "commands/settings/training.h"
#include "core/base/random.h"
#include "core/views/common/naming.h"

namespace mlpviz {
namespace {

// docs/explain.md states these.
constexpr int kMostDraws = 200;
constexpr float kSaturation = 0.02F;  // so near to an end of its range, a neuron has hardly a slope
constexpr float kLeastOutputDelta = 0.001F;
constexpr float kLeastSum = 1e-5F;  // a smaller one is 0 on paper

bool are_trivial(std::span<const float> inputs) {
  const auto all_are = [&](float value) { return std::ranges::count(inputs, value) == std::ssize(inputs); };
  return all_are(0) || all_are(1);
}

// From 1; none if all are trivial.
std::optional<std::size_t> drawn_pattern(const Patterns& patterns, Random& random) {
  std::vector<std::size_t> usable;
  for (std::size_t k = 0; k < patterns.size(); ++k) {
    if (!are_trivial(patterns.inputs.row(k))) usable.push_back(k + 1);
  }
  return usable.empty() ? std::nullopt : std::optional(usable[random.below(usable.size())]);
}

// Each 0 is taken from a later draw. Biases that are not drawn stay as they are.
Network network_without_zeros(NetworkSettings settings, const Patterns& patterns, Random& random) {
  const auto draw = [&] {
    return starting_network(settings, patterns.inputs.columns, patterns.targets.columns);
  };
  const Network first = draw();
  std::vector<float> values = first.parameters();
  for (int count = 0; count < kMostDraws && std::ranges::contains(values, 0.0F); ++count) {
    settings.seed = random.bits();
    std::ranges::transform(values, draw().parameters(), values.begin(),
                           [](float value, float other) { return value == 0 ? other : value; });
  }
  return first.with_parameters(values);
}

bool has_slope(Activation activation, float sum, float output) {
  if (activation == Activation::step) return true;
  if (activation == Activation::relu || activation == Activation::leaky_relu) return sum > 0;
  const Interval range = range_of(activation);
  return output > range.low + kSaturation && output < range.high - kSaturation;
}

std::string flaw_of(const WorkedStep& step) {
  const Network& network = step.trace.before;
  for (std::size_t l = 0; l < network.layers.size(); ++l) {
    const Layer& layer = network.layers[l];
    const Signals& signals = step.trace.layers[l];
    if (std::ranges::contains(layer.weights.values, 0.0F)) return "a weight is 0";
    bool learns = false;
    for (std::size_t k = 0; k < signals.sums.values.size(); ++k) {
      const float sum = signals.sums.values[k];
      if (std::abs(sum) < kLeastSum) return "a weighted sum is 0";
      const float least_delta = l + 1 == network.layers.size() ? kLeastOutputDelta : 0;
      learns = learns || (std::abs(signals.deltas.values[k]) > least_delta &&
                          has_slope(layer.activation, sum, signals.outputs.values[k]));
    }
    if (!learns) return name_of_layer(network, l) + " learns next to nothing";
  }
  return "";
}

}  // namespace

Homework homework_for(std::uint64_t seed, Settings settings, const Dataset& dataset, const Monitor& monitor) {
  ExplanationSettings& explanation = settings.explanation;
  const bool draws_pattern = !explanation.pattern && explanation.input.empty();
  const std::size_t chosen = std::min(explanation.pattern.value_or(1), dataset.train.size()) - 1;
  if (!draws_pattern && are_trivial(explanation.input.empty() ? dataset.train.inputs.row(chosen)
                                                              : std::span<const float>(explanation.input)))
    return {{},
            "the pattern's inputs are all ones or all zeros; leave out --pattern, or choose another --input"};

  NetworkSettings network = settings.network;
  network.seed = seed;
  Random random(seed, Stream::weights, 1);
  std::string flaw;
  for (int draw = 0; draw < kMostDraws && !monitor.stop.stop_requested(); ++draw) {
    if (draws_pattern) explanation.pattern = drawn_pattern(dataset.train, random);
    if (draws_pattern && !explanation.pattern)
      return {{}, "each pattern's inputs are all ones or all zeros; give --input and --want"};
    settings.network.weights = network_without_zeros(network, dataset.train, random);
    settings.learning.dropout_seed = network.seed;
    Walkthrough walk = walk_through(settings, dataset, {.stop = monitor.stop});
    flaw = walk.steps.size() < explanation.steps ? "the numbers overflow" : flaw_of(walk.steps.front());
    if (flaw.empty()) return {std::move(walk)};
    network.seed = random.bits();
  }
  return {{},
          fmt::format("none of {} draws gives a sheet worth working out; in the last, {}. Try another "
                      "--init, such as grid:-1..1:0.1, or an earlier --at-epoch",
                      kMostDraws, flaw)};
}

}  // namespace mlpviz
