// The errors of many networks of one shape.
#pragma once

#include <functional>
#include <vector>

#include "mlpviz/dataset.h"
#include "mlpviz/learning.h"

namespace mlpviz {

// Each has the bits that `evaluate` gives. The patterns must fit the shape.
std::vector<double> errors_of_many(const Network& shape, std::size_t count,
                                   const std::function<std::vector<float>(std::size_t)>& parameters_of,
                                   const Patterns& patterns, const Coding& coding, Loss loss);

}  // namespace mlpviz
