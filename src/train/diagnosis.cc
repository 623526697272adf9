#include "train/diagnosis.h"

#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "engine/evaluate.h"
#include "train/symptoms.h"

namespace mlpviz {
namespace {

// The error over the second half of a run, and over its last few epochs.
class Trend {
 public:
  static constexpr Epoch kClosingEpochs = 6;

  Trend(const Outcome& outcome, const Learning& learning) {
    const std::vector<Epoch> epochs = trend_epochs(learning);
    const auto error_at = [&](Epoch epoch) {
      return outcome.trend
          .at(static_cast<std::size_t>(std::lower_bound(epochs.begin(), epochs.end(), epoch) -
                                       epochs.begin()))
          .train.error;
    };
    const Epoch last = learning.epochs;
    half_ = error_at(last / 2);
    three_quarters_ = error_at(last - last / 4);
    for (Epoch epoch = last - std::min(last / 2, kClosingEpochs); epoch <= last; ++epoch)
      closing_.push_back(error_at(epoch));
  }

  // The error rose by a percent from one closing epoch to the next.
  bool jitters() const {
    return std::adjacent_find(closing_.begin(), closing_.end(), [](double before, double after) {
             return after > 1.01 * before;
           }) != closing_.end();
  }

  // Falling fast, or ever faster, as at the end of a plateau; with jitter, clear of where it was.
  bool is_falling() const {
    if (jitters()) return *std::max_element(closing_.begin(), closing_.end()) < 0.95 * half_;
    const double earlier_fall = 1 - three_quarters_ / half_;
    const double later_fall = 1 - closing_.back() / three_quarters_;
    return later_fall > 0.02 || (later_fall > 1e-5 && later_fall > 0.9 * earlier_fall);
  }

 private:
  double half_;
  double three_quarters_;
  std::vector<double> closing_;
};

// Enough patterns to judge by, spread over all of them.
std::vector<std::size_t> examined_patterns(const Patterns& patterns) {
  const std::size_t count = std::min<std::size_t>(patterns.size(), 1000);
  std::vector<std::size_t> chosen(count);
  for (std::size_t k = 0; k < count; ++k) chosen[k] = k * patterns.size() / count;
  return chosen;
}

std::string name_of_pattern(const Dataset& dataset, std::size_t pattern) {
  const std::span<const float> inputs = dataset.train.inputs.row(pattern);
  if (!dataset.train_rows.empty()) return fmt::format("row {}", dataset.train_rows[pattern]);
  const std::vector<Column>& columns = dataset.coding.inputs;
  const bool plain =
      std::all_of(columns.begin(), columns.end(), [](const Column& c) { return c.categories.empty(); });
  if (!plain || columns.empty() || columns.size() > 4) return fmt::format("pattern {}", pattern + 1);
  std::string name;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    name += (i == 0 ? "(" : ", ") + short_text(columns[i].scaling.to_user(inputs[i]));
  }
  return name + ")";
}

std::string names_of_patterns(const Dataset& dataset, std::span<const std::size_t> examined,
                              std::span<const std::size_t> wrong) {
  constexpr std::size_t kMostNamed = 4;
  std::vector<std::string> names;
  for (const std::size_t k : wrong.first(std::min(wrong.size(), kMostNamed)))
    names.push_back(name_of_pattern(dataset, examined[k]));
  if (wrong.size() > kMostNamed) names.emplace_back("others");
  return listed(names, "and");
}

std::string name_of_layer(const Network& network, std::size_t layer) {
  if (layer + 1 == network.layers.size()) return "the output layer";
  return network.layers.size() == 2 ? "the hidden layer" : fmt::format("hidden layer {}", layer + 1);
}

std::optional<Diagnosis> lasting_fault(const Network& network, const Dataset& dataset) {
  if (needs_more_than_one_line(network, dataset)) {
    const bool perceptron = network.layers.back().activation == Activation::step;
    return Diagnosis{
        Finding::too_few_neurons,
        perceptron ? "No single line separates these classes, so the perceptron's corrections go round in a "
                     "cycle for ever; try --hidden 2 with --activation sigmoid."
                   : "No single line separates these classes, and this network can draw only one; try at "
                     "least two hidden neurons that are not linear, as with --hidden 2."};
  }
  if (const auto layer = layer_of_clones(network)) {
    return Diagnosis{Finding::alike,
                     fmt::format("The neurons of {} started alike, get the same updates and stay alike; "
                                 "try random starting weights, as with --init uniform:-1..1.",
                                 name_of_layer(network, *layer))};
  }
  return std::nullopt;
}

Diagnosis standstill(const Network& network, const Dataset& dataset, const Learning& learning, bool jitters) {
  const std::vector<std::size_t> examined = examined_patterns(dataset.train);
  const Patterns patterns = dataset.train.subset(examined);
  const std::vector<Signals> signals = signals_of(network, patterns.inputs);
  const std::vector<std::size_t> wrong =
      worst_patterns(evaluate_each(network, patterns, dataset.coding, learning.loss));
  const std::string names = names_of_patterns(dataset, examined, wrong);

  if (const auto layer = dead_layer(network, signals, jitters ? 1 : 0.5)) {
    return {Finding::dead,
            fmt::format("Half or more of the ReLU neurons in {} are dead, giving 0 for every pattern; try "
                        "leaky-relu, a smaller --eta or another --seed.",
                        name_of_layer(network, *layer))};
  }
  const std::optional<std::size_t> saturated = saturated_layer(network, signals, wrong);
  if (!saturated && answers_all_alike(signals.back().outputs, patterns.targets)) {
    return {Finding::improving,
            "Training is still on its first plateau, where all patterns get about the same output; try more "
            "--epochs or --momentum 0.9."};
  }
  if (jitters) {
    return {Finding::oscillating,
            "The error goes up and down without settling; try a smaller --eta or a larger --batch."};
  }
  if (saturated) {
    return {Finding::saturated,
            fmt::format("The neurons of {} are saturated for {}, so almost no gradient passes; try "
                        "smaller starting weights or a smaller --eta.",
                        name_of_layer(network, *saturated), names)};
  }
  return {Finding::stuck,
          fmt::format("Training is stuck, with the output still wrong for {}; try another --seed or more "
                      "hidden neurons.",
                      names)};
}

}  // namespace

std::vector<Epoch> trend_epochs(const Learning& learning) {
  if (learning.stop.figure == StopRule::Figure::none) return {};
  const Epoch last = learning.epochs;
  std::vector<Epoch> epochs{last / 2, last - last / 4};
  for (Epoch back = 0; back <= std::min(last / 2, Trend::kClosingEpochs); ++back)
    epochs.push_back(last - back);
  std::sort(epochs.begin(), epochs.end());
  epochs.erase(std::unique(epochs.begin(), epochs.end()), epochs.end());
  return epochs;
}

std::optional<Diagnosis> diagnose(const Outcome& outcome, const Dataset& dataset, const Learning& learning) {
  if (outcome.status != Status::epoch_limit || learning.epochs == 0) return std::nullopt;
  const Network& network = outcome.last.network;
  if (auto fault = lasting_fault(network, dataset)) return fault;
  if (learning.stop.figure == StopRule::Figure::none) return std::nullopt;

  const Trend trend(outcome, learning);
  if (trend.is_falling()) {
    return Diagnosis{Finding::improving, "The error is still falling; try more --epochs or a larger --eta."};
  }
  return standstill(network, dataset, learning, trend.jitters());
}

}  // namespace mlpviz
