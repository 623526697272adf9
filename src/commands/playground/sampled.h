// Formulas of one or two inputs as their values on a grid, for pictures in a page, which evaluates no
// formula.
#pragma once

#include <vector>

#include "mlpviz/dataset.h"

namespace mlpviz {

struct Sampled {
  std::vector<Interval> ranges;            // of each input
  std::vector<std::vector<float>> values;  // [formula][node], in the order of `nodes`

  InputPoints nodes() const;
  void add(const std::vector<double>& at_nodes);

  // Linear between the nodes, and beyond them.
  std::vector<double> at(std::size_t formula, const InputPoints& points) const;
};

}  // namespace mlpviz
