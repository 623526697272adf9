// A neuron has the same name and colour in every view. Layers count from 0, the first hidden one.
#pragma once

#include <string>
#include <vector>

#include "core/scene/theme.h"
#include "mlpviz/dataset.h"
#include "mlpviz/network.h"

namespace mlpviz {

// One for each input neuron: columns, categories, then features. Pixels have empty names.
std::vector<std::string> input_names(const Coding& coding, const Network& network);

// "h₁" in the first hidden layer, "h′₁" in the second, "h⁽⁵⁾₁" in the fifth; an output is named after its
// column or class.
std::string neuron_name(const Coding& coding, const Network& network, std::size_t layer, std::size_t neuron);

// "the hidden layer", "hidden layer 2" or "the output layer".
std::string name_of_layer(const Network& network, std::size_t layer);

Color neuron_color(const Theme& theme, const Network& network, std::size_t layer, std::size_t neuron);

}  // namespace mlpviz
