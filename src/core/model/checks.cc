#include "core/model/checks.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/model/limits.h"

namespace mlpviz {
namespace {

// Divides, because the product of the sides may overflow.
bool has_all_values(const Matrix& matrix) {
  const std::size_t count = matrix.values.size();
  return matrix.columns == 0 ? count == 0
                             : count % matrix.columns == 0 && count / matrix.columns == matrix.rows;
}

void check_values(const Matrix& matrix, std::string_view name) {
  if (!has_all_values(matrix))
    refuse("the {} have {} values for {} rows of {}", name, matrix.values.size(), matrix.rows,
           matrix.columns);
}

void check_layers(const std::vector<Layer>& layers) {
  if (layers.empty()) refuse("the network has no layers");
  for (std::size_t l = 0; l < layers.size(); ++l) {
    const Layer& layer = layers[l];
    if (layer.neurons() == 0 || layer.inputs() == 0)
      refuse("layer {} needs at least one neuron and one input", l + 1);
    check_values(layer.weights, "weights of a layer");
    if (layer.biases.size() != layer.neurons())
      refuse("layer {} has {} biases for {} neurons", l + 1, layer.biases.size(), layer.neurons());
    if (l > 0 && layer.inputs() != layers[l - 1].neurons())
      refuse("layer {} takes {} inputs, but layer {} has {} neurons", l + 1, layer.inputs(), l,
             layers[l - 1].neurons());
    if (layer.activation == Activation::softmax && l + 1 < layers.size())
      refuse("only the last layer can be softmax");
  }
}

void check_rates(const Learning& learning) {
  for (const auto& [name, rate] : {std::pair("eta", learning.eta), std::pair("momentum", learning.momentum),
                                   std::pair("decay", learning.decay), std::pair("l1", learning.l1),
                                   std::pair("flat_spot", learning.flat_spot)}) {
    if (!std::isfinite(rate) || rate < 0) refuse("{} must be finite and not negative, but is {}", name, rate);
  }
}

void check_dropout_and_schedule(const Learning& learning) {
  if (!(learning.dropout >= 0 && learning.dropout < 1))
    refuse("dropout must be at least 0 and below 1, but is {}", learning.dropout);
  const Schedule& schedule = learning.schedule;
  if (schedule.kind == Schedule::Kind::step &&
      !(schedule.epochs > 0 && schedule.factor > 0 && schedule.factor <= 1))
    refuse("a step schedule needs the epochs between its steps, and a factor above 0 and at most 1");
}

void check_momentum_and_stop(const Learning& learning) {
  if (learning.momentum >= 1) refuse("momentum must be below 1, but is {}", learning.momentum);
  if (learning.momentum != 0 && !has_velocity(learning.optimizer))
    refuse("momentum has no effect unless the optimizer is sgd or nesterov");
  const StopRule& rule = learning.stop;
  if (rule.figure == StopRule::Figure::none && rule.bound != 0)
    refuse("the stop rule has a bound, but no figure");
  if (!(rule.bound >= 0) || (rule.figure == StopRule::Figure::accuracy && rule.bound > 1))
    refuse("the stop rule's bound must be at least 0, and an accuracy at most 1, but it is {}", rule.bound);
}

// Labels in place of targets would be scored against the wrong classes.
void check_class_targets(const Dataset& dataset) {
  if (dataset.coding.classes.empty()) return;
  const auto low = static_cast<float>(dataset.coding.target_levels.low);
  const auto high = static_cast<float>(dataset.coding.target_levels.high);
  for (const Patterns* patterns : dataset.parts()) {
    for (const float target : patterns->targets.values) {
      if (target != low && target != high)
        refuse("the targets of classes are {} or {}, not {}; make_patterns turns labels into them", low, high,
               target);
    }
  }
}

}  // namespace

void check_patterns(const Patterns& patterns) {
  check_values(patterns.inputs, "inputs");
  check_values(patterns.targets, "targets");
  if (patterns.targets.rows != patterns.size())
    refuse("there are {} rows of inputs, but {} of targets", patterns.size(), patterns.targets.rows);
  if (!patterns.weights.empty() && patterns.weights.size() != patterns.size())
    refuse("there are {} patterns, but {} weights for them", patterns.size(), patterns.weights.size());
}

void check_finite(const Patterns& patterns) {
  if (!all_finite(patterns.inputs.values) || !all_finite(patterns.targets.values))
    refuse("the inputs and targets must be finite numbers");
}

void check_can_compute(const Network& network, const Matrix& inputs) {
  check_layers(network.layers);
  check_values(inputs, "inputs");
  if (inputs.rows > 0 && inputs.columns != network.inputs())
    refuse("the network takes {} inputs, but the patterns have {}", network.inputs(), inputs.columns);
}

void check_can_compute(const Network& network, const Patterns& patterns) {
  check_can_compute(network, patterns.inputs);
  check_patterns(patterns);
  const Matrix& targets = patterns.targets;
  if (targets.rows > 0 && targets.columns != network.outputs())
    refuse("the network has {} outputs, but the patterns have {} targets", network.outputs(),
           targets.columns);
}

void check_can_train(const Network& network, const Dataset& dataset, const Learning& learning) {
  check_can_compute(network, dataset.train);
  with_context("the test patterns", [&] { check_can_compute(network, dataset.test); });
  with_context("the validation patterns", [&] { check_can_compute(network, dataset.validation); });
  if (dataset.train.size() == 0) refuse("there are no training patterns");

  check_rates(learning);
  check_dropout_and_schedule(learning);
  if (learning.epochs > kMostEpochs) refuse("the limit is {} epochs", grouped_text(kMostEpochs));
  if (learning.batch == 0) refuse("a batch needs at least one pattern");
  check_loss(learning.loss, network);
  if (learning.stop.figure == StopRule::Figure::accuracy && dataset.coding.task == Task::regress)
    refuse("regression has no accuracy to stop at");
}

std::optional<float> unreachable_target(Activation output, const Dataset& dataset) {
  const Interval range = range_of(output);
  for (const Patterns* patterns : dataset.parts()) {
    for (const float target : patterns->targets.values)
      if (!(target >= range.low && target <= range.high)) return target;
  }
  return std::nullopt;
}

void check_can_learn(const Network& network, const Dataset& dataset, const Learning& learning) {
  check_can_train(network, dataset, learning);
  with_context("the dataset's coding", [&] { check_coding_fits(dataset.coding, network); });
  check_class_targets(dataset);
  check_momentum_and_stop(learning);
  if (learning.patience > 0 && dataset.validation.size() == 0) refuse("patience needs validation patterns");
  if (learning.dropout > 0 && network.layers.size() == 1) refuse("dropout needs a hidden layer");
  for (const Patterns* part : dataset.parts()) {
    if (!all_finite(part->weights) ||
        std::ranges::any_of(part->weights, [](float weight) { return weight < 0; }))
      refuse("the weights of the patterns must be finite and not negative");
    if (part->size() > 0 && part->weights.empty() != dataset.train.weights.empty())
      refuse("only some parts of the dataset are weighted; call weigh_classes once it has them all");
  }
  for (const Layer& layer : network.layers) {
    if (!all_finite(layer.weights.values) || !all_finite(layer.biases))
      refuse("the starting weights must be finite numbers");
  }
  const Activation output = network.layers.back().activation;
  if (output == Activation::softmax && (dataset.coding.task != Task::classify || network.outputs() < 2))
    refuse("a softmax output needs classes, and a neuron for each");
  if (const auto target = unreachable_target(output, dataset))
    refuse("a {} output cannot reach the target {}; choose another, such as linear", name_of(output),
           *target);
  const bool has_step = std::ranges::contains(network.layers, Activation::step, &Layer::activation);
  if (has_step && network.layers.size() > 1 && learning.epochs > 0)
    refuse("a step passes no gradient back, so a step network with hidden layers can only have 0 epochs");
}

void check_coding_fits(const Coding& coding, const Network& network) {
  check_layers(network.layers);
  std::size_t inputs = coding.features.size();
  for (const Column& column : coding.inputs) inputs += std::max<std::size_t>(1, column.categories.size());
  if (inputs != network.inputs())
    refuse("its columns make {} inputs, but the network has {}", inputs, network.inputs());
  if (coding.image && coding.image->width * coding.image->height != coding.inputs.size()) {
    refuse("the image's size does not match its {} inputs", coding.inputs.size());
  }
  const std::vector<std::size_t>& places = coding.columns.places;
  if (!places.empty() && (places.size() != column_names(coding).size() ||
                          std::set(places.begin(), places.end()).size() != places.size()))
    refuse("'columns' needs a place of its own for each input and target");
  for (const auto* columns : {&coding.inputs, &coding.features, &coding.targets}) {
    for (const Column& column : *columns) {
      if (!(column.scaling.spread > 0) || !std::isfinite(column.scaling.to_user(1)))
        refuse("'{}' needs a finite offset, and a spread above 0", column.name);
    }
  }
  const std::size_t classes = coding.classes.size();
  if (classes > 0 && (classes == 1 || coding.targets.size() != 1 || coding.task != Task::classify)) {
    refuse("'classes' needs two names or more, one target and the task classify");
  }
  if (!coding.labels.empty() && coding.labels.size() != classes) refuse("'labels' needs one for each class");
  const std::size_t outputs = classes > 0 ? classes : coding.targets.size();
  if (outputs != network.outputs() && !(classes == 2 && network.outputs() == 1)) {
    refuse("its targets make {} outputs, but the network has {}", outputs, network.outputs());
  }
}

void check_model(const Network& network, const Coding& coding) {
  with_context("the model's coding", [&] { check_coding_fits(coding, network); });
  if (!all_finite(network.parameters())) refuse("the model's weights must be finite numbers");
}

void check_loss(Loss loss, const Network& network) {
  const Activation output = network.layers.back().activation;
  if (loss == Loss::cross_entropy && output != Activation::sigmoid && output != Activation::softmax)
    refuse("cross-entropy needs a sigmoid or softmax output, and this one is {}", name_of(output));
}

void check_threads(std::size_t threads) {
  if (threads == 0 || threads > kMostThreads)
    refuse("the threads must be from 1 to {}, not {}", kMostThreads, threads);
}

}  // namespace mlpviz
