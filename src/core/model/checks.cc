#include "core/model/checks.h"

#include <cmath>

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

}  // namespace

void check_can_compute(const Network& network, const Matrix& inputs) {
  check_layers(network.layers);
  check_values(inputs, "inputs");
  if (inputs.rows > 0 && inputs.columns != network.inputs())
    refuse("the network takes {} inputs, but the patterns have {}", network.inputs(), inputs.columns);
}

void check_can_compute(const Network& network, const Patterns& patterns) {
  check_can_compute(network, patterns.inputs);
  const Matrix& targets = patterns.targets;
  check_values(targets, "targets");
  if (targets.rows != patterns.size())
    refuse("there are {} rows of inputs, but {} of targets", patterns.size(), targets.rows);
  if (targets.rows > 0 && targets.columns != network.outputs())
    refuse("the network has {} outputs, but the patterns have {} targets", network.outputs(),
           targets.columns);
}

void check_can_train(const RunState& start, const Dataset& dataset, const Learning& learning) {
  const Network& network = start.network;
  check_can_compute(network, dataset.train);
  with_context("the test patterns", [&] { check_can_compute(network, dataset.test); });
  if (dataset.train.size() == 0) refuse("there are no training patterns");

  check_rates(learning);
  if (learning.epochs > kMostEpochs) refuse("the limit is {} epochs", grouped_text(kMostEpochs));
  if (learning.batch == 0) refuse("a batch needs at least one pattern");
  const Activation output = network.layers.back().activation;
  if (learning.loss == Loss::cross_entropy && output != Activation::sigmoid && output != Activation::softmax)
    refuse("cross-entropy needs a sigmoid or softmax output, and this one is {}", name_of(output));
  if (learning.stop.figure == StopRule::Figure::accuracy && dataset.coding.task == Task::regress)
    refuse("regression has no accuracy to stop at");

  if (start.position >= dataset.train.size())
    refuse("the run stands after pattern {} of an epoch of {}", start.position, dataset.train.size());
  const std::size_t memory = memory_slots(learning) * network.parameter_count();
  if (!start.memory.empty() && start.memory.size() != memory)
    refuse("the optimizer keeps {} numbers for this network, but the run has {}", memory,
           start.memory.size());
}

}  // namespace mlpviz
