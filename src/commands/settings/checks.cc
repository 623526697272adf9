#include "commands/settings/checks.h"

#include <algorithm>

#include "core/base/numbers.h"
#include "core/model/checks.h"
#include "core/model/limits.h"

namespace mlpviz {
namespace {

void check_given_weights(const Network& network, const Patterns& patterns) {
  if (network.inputs() == patterns.inputs.columns && network.outputs() == patterns.targets.columns) return;
  refuse("the network has {} inputs and {} outputs, but the data needs {} and {}", network.inputs(),
         network.outputs(), patterns.inputs.columns, patterns.targets.columns);
}

void check_weight_count(const std::vector<std::size_t>& hidden, const Patterns& patterns) {
  std::uint64_t weights = 0;
  std::uint64_t inputs = patterns.inputs.columns;
  for (const std::size_t neurons : hidden) weights += neurons * (std::exchange(inputs, neurons) + 1);
  weights += patterns.targets.columns * (inputs + 1);
  if (weights > kMostWeights)
    refuse("the network would have {} weights; the limit is {}", grouped_text(weights),
           grouped_text(kMostWeights));
}

void check_one_or_each(std::size_t values, std::size_t layers, std::string_view kind) {
  if (values > 1 && values != layers)
    refuse("{} values are given, but there are {} {}; give one, or one for each", values, layers, kind);
}

void check_network(const NetworkSettings& network, const Patterns& patterns, const Choices& choices) {
  if (network.weights) {
    with_context(choices.place_of("weights"), [&] { check_given_weights(*network.weights, patterns); });
    return;
  }
  const std::size_t hidden = network.hidden.size();
  with_context(choices.place_of("hidden"), [&] { check_weight_count(network.hidden, patterns); });
  with_context(choices.place_of("activation"),
               [&] { check_one_or_each(network.activation.size(), hidden, "hidden layers"); });
  with_context(choices.place_of("init_biases"),
               [&] { check_one_or_each(network.init_biases.size(), hidden + 1, "layers"); });
}

void check_targets(Activation output, const Dataset& dataset) {
  if (output == Activation::softmax &&
      (dataset.coding.task != Task::classify || dataset.train.targets.columns < 2)) {
    refuse("a softmax output needs a target of classes; choose another --output-activation");
  }
  const std::optional<float> target = unreachable_target(output, dataset);
  if (!target) return;
  refuse(
      "the target {} is outside the range of a {} output, {} to {}; choose another --output-activation, "
      "such as linear, or other {}",
      short_text(*target, 6), name_of(output), range_of(output).low, range_of(output).high,
      dataset.coding.task == Task::classify ? "--target-levels" : "scaling with --scale minmax");
}

void check_learning(const Settings& settings, const Dataset& dataset, const Choices& choices) {
  const NetworkSettings& network = settings.network;
  const Learning& learning = settings.learning;
  const Activation output = network.output_activation;
  if (learning.loss == Loss::cross_entropy && output != Activation::sigmoid &&
      output != Activation::softmax) {
    refuse("{}: cross-entropy needs a sigmoid or softmax output, and this one is {}",
           choices.place_of("loss"), name_of(output));
  }
  if (learning.stop.figure == StopRule::Figure::accuracy && dataset.coding.task == Task::regress) {
    refuse("{}: regression has no accuracy; stop at an error, sse or max-error", choices.place_of("stop"));
  }
  const bool has_step =
      output == Activation::step || std::ranges::contains(network.activation, Activation::step);
  if (has_step && !network.hidden.empty() && learning.epochs > 0) {
    refuse(
        "a step passes no gradient back, so a step network with hidden layers cannot be trained. "
        "--epochs 0 evaluates and draws it, and --hidden none trains a perceptron");
  }
}

}  // namespace

void check_pictures(const PictureSettings& pictures, const Dataset& dataset, const Choices& choices) {
  if (pictures.video && pictures.frames == 0) refuse("--video needs frames, but --frames is none");
  if (pictures.video && pictures.background == Background::none && choices.rank_of("background") == kTyped)
    refuse(
        "--background none cannot apply to a video, which is opaque; draw the video with a command of its "
        "own");
  if (pictures.frames > kMostFrames) refuse("--seconds: the limit is {} frames", grouped_text(kMostFrames));
  if (pictures.frame_epochs.size() > kMostFrames) {
    refuse("{}: the limit is {} frames", choices.place_of("frame_epochs"), grouped_text(kMostFrames));
  }
  const std::size_t patterns = std::max(dataset.train.size(), dataset.test.size());
  if (pictures.sample.pattern >= patterns)
    refuse("{}: there are only {} patterns", choices.place_of("sample"), grouped_text(patterns));
}

void check_settings(const Settings& settings, const Dataset& dataset, const Choices& choices) {
  check_network(settings.network, dataset.train, choices);
  check_targets(settings.network.output_activation, dataset);
  check_learning(settings, dataset, choices);
  check_pictures(settings.pictures, dataset, choices);
}

std::map<std::string, std::string> unused_flags(const Settings& settings, const Dataset& dataset,
                                                const Choices& choices) {
  std::map<std::string, std::string> messages;
  for (const Choice& choice : choices.all) {
    const std::string_view reason = choice.setting->why_unused(settings, dataset);
    if (choice.rank == kTyped && !reason.empty()) {
      messages[choice.setting->flag] = fmt::format("{} has no effect {}", choice.place, reason);
    }
  }
  return messages;
}

}  // namespace mlpviz
