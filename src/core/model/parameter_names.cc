#include "core/model/parameter_names.h"

#include <fmt/format.h>

namespace mlpviz {

Names parameter_names(const Network& network) {
  Names names;
  for (std::size_t number = 1; const Layer& layer : network.layers) {
    for (std::size_t neuron = 1; neuron <= layer.neurons(); ++neuron) {
      for (std::size_t input = 1; input <= layer.inputs(); ++input)
        names.push_back(fmt::format("w{}_{}_{}", number, neuron, input));
    }
    for (std::size_t neuron = 1; neuron <= layer.neurons(); ++neuron)
      names.push_back(fmt::format("b{}_{}", number, neuron));
    ++number;
  }
  return names;
}

}  // namespace mlpviz
