// The parts of a picture that a pointer can take hold of.
#pragma once

#include <vector>

#include "core/scene/chart.h"
#include "core/views/common/diagram.h"

namespace mlpviz {

struct Handles {
  std::vector<Diagram> diagrams;  // whose links are the weights
  std::vector<Chart> charts;      // of the patterns: over two inputs, or the target over one
};

}  // namespace mlpviz
