#include "commands/playground/hand_weights.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/views/common/naming.h"
#include "io/files/json_values.h"

namespace mlpviz {

NamedWeight weight_at(const Parameter& place, const Network& network, const Coding& coding,
                      Notation notation) {
  const Layer& layer = network.layers[place.layer];
  const std::string numbers = fmt::format("{}_{}", place.layer + 1, place.neuron + 1);
  const std::string neuron = neuron_name(coding, network, place.layer, place.neuron);
  if (!place.input && notation == Notation::bias)
    return {"b" + numbers, "bias of " + neuron, layer.biases[place.neuron]};
  if (!place.input) return {"t" + numbers, "threshold of " + neuron, layer.threshold(place.neuron)};
  const std::string from = place.layer == 0 ? input_names(coding, network)[*place.input]
                                            : neuron_name(coding, network, place.layer - 1, *place.input);
  return {fmt::format("w{}_{}", numbers, *place.input + 1), from + " → " + neuron,
          layer.weights.at(place.neuron, *place.input)};
}

bool names_a_weight(std::string_view name) {
  return name.size() > 1 && std::string_view("wbt").contains(name[0]) && name[1] >= '0' && name[1] <= '9';
}

Network with_weights(Network network, const Options& weights) {
  if (weights.empty()) return network;
  const Names names = parameter_names(network);
  std::vector<float> values = network.parameters();
  for (const Option& weight : weights) {
    const bool is_threshold = weight.name.starts_with('t');
    const auto found = std::ranges::find(names, is_threshold ? "b" + weight.name.substr(1) : weight.name);
    if (found == names.end()) refuse("the network has no weight {}", weight.name);
    const float value = with_context(weight.name, [&] { return float_in(weight.value); });
    values[static_cast<std::size_t>(found - names.begin())] = is_threshold ? 0 - value : value;
  }
  return network.with_parameters(values);
}

}  // namespace mlpviz
