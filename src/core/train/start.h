// The weights that a run starts from.
#pragma once

#include "core/model/settings.h"
#include "mlpviz/network.h"

namespace mlpviz {

// The given weights, or new ones drawn from the seed. The settings have been checked.
Network starting_network(const NetworkSettings& settings, std::size_t inputs, std::size_t outputs);

}  // namespace mlpviz
