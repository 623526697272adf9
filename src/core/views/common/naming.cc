#include "core/views/common/naming.h"

#include <fmt/format.h>

#include <array>

#include "core/scene/typography.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostColoredNeurons = 8;  // a larger layer has one colour for all

}  // namespace

std::vector<std::string> input_names(const Coding& coding, const Network& network) {
  std::vector<std::string> names = input_neuron_names(coding);
  for (std::string& name : names) name = symbol_text(name);
  names.resize(network.inputs());
  return names;
}

std::string neuron_name(const Coding& coding, const Network& network, std::size_t layer, std::size_t neuron) {
  if (layer + 1 < network.layers.size()) {
    constexpr std::array kStems{"h", "h′", "h″", "h‴"};
    const std::string stem =
        layer < kStems.size() ? kStems[layer] : superscripted("h⁽", static_cast<int>(layer + 1)) + "⁾";
    return subscripted(stem, neuron + 1);
  }
  if (network.outputs() == coding.classes.size()) return coding.classes[neuron];
  return symbol_text(coding.targets[neuron].name);
}

std::string name_of_layer(const Network& network, std::size_t layer) {
  if (layer + 1 == network.layers.size()) return "the output layer";
  return network.layers.size() == 2 ? "the hidden layer" : fmt::format("hidden layer {}", layer + 1);
}

Color neuron_color(const Theme& theme, const Network& network, std::size_t layer, std::size_t neuron) {
  if (layer + 1 == network.layers.size()) return network.outputs() == 1 ? theme.output : theme.series(neuron);
  // Only the first layer's neurons, and a last hidden pair, have lines or axes of their own in other views.
  if (layer == 0) return theme.neuron(network.layers.front().neurons() <= kMostColoredNeurons ? neuron : 0);
  const bool last_pair = layer + 2 == network.layers.size() && network.layers[layer].neurons() == 2;
  return last_pair ? theme.neuron(network.layers.front().neurons() + neuron) : theme.muted;
}

}  // namespace mlpviz
