#include "commands/explain/explanation_limits.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/numbers.h"
#include "core/train/symptoms.h"

namespace mlpviz {
namespace {

// docs/explain.md states these. A product is one weight's part in one pattern.
constexpr std::size_t kMostReadableWeights = 120;
constexpr std::size_t kMostReadableBatch = 32;
constexpr std::size_t kMostReadableProductsInAStep = 600;
constexpr std::size_t kMostReadableProducts = 12'000;
constexpr std::size_t kMostProductsInAHomework = 60'000;
constexpr std::size_t kMostListedProducts = 1'000'000;

std::string smaller_network(const Network& network) {
  const std::size_t outputs = network.outputs();
  const std::size_t for_each_hidden = network.inputs() + 1 + outputs;
  if (outputs + for_each_hidden > kMostReadableWeights) return "only data with fewer inputs would fit";
  return fmt::format("--hidden {} or fewer would fit", (kMostReadableWeights - outputs) / for_each_hidden);
}

void check_readable(const Network& network, std::size_t batch) {
  const std::size_t weights = network.parameter_count();
  if (weights > kMostReadableWeights) {
    refuse(
        "a step of the {} network is too large to read: it has {} weights and biases, and the limit is {}; "
        "{}",
        fmt::join(network.widths(), "-"), grouped_text(weights), kMostReadableWeights,
        smaller_network(network));
  }
  const std::size_t largest_batch = std::min(kMostReadableBatch, kMostReadableProductsInAStep / weights);
  if (batch > largest_batch) {
    refuse("a step over {} patterns is too large to read; with this network, --batch {} or less would fit",
           grouped_text(batch), largest_batch);
  }
}

}  // namespace

void check_explainable(const Network& network, const ExplanationSettings& explanation, std::size_t batch,
                       std::size_t patterns, bool for_people, std::size_t sheets) {
  if (network.layers.size() > 1 && has_layer(network, Activation::step)) {
    refuse(
        "a step neuron passes no gradient back, so a step network with hidden layers has no learning to "
        "explain. "
        "`mlpviz train --epochs 0` evaluates and draws it, and --hidden none is a perceptron");
  }
  if (explanation.pattern > patterns)
    refuse("--pattern: there are only {} training patterns", grouped_text(patterns));

  batch = std::min(batch, patterns);
  if (for_people) check_readable(network, batch);
  const std::size_t products = network.parameter_count() * batch;
  const std::size_t most_steps = (for_people ? kMostReadableProducts : kMostListedProducts) / products;
  if (most_steps == 0) {
    refuse(
        "a step is too large to list: its weights times its patterns are {}, and the limit is {}; a smaller "
        "--batch or --hidden would fit",
        grouped_text(products), grouped_text(kMostListedProducts));
  }
  if (explanation.steps > most_steps) {
    refuse("--steps: {} steps are too many to {}; {} would fit, and --at-epoch skips ahead",
           grouped_text(explanation.steps), for_people ? "read" : "list", grouped_text(most_steps));
  }
  const std::size_t most_sheets =
      (for_people ? kMostProductsInAHomework : kMostListedProducts) / (products * explanation.steps);
  if (sheets > most_sheets)
    refuse("--seeds: {} sheets of this size are too many; {} would fit", grouped_text(sheets),
           grouped_text(most_sheets));
}

}  // namespace mlpviz
