// An independent reference that the engine is tested against.
#pragma once

#include <vector>

#include "mlpviz/dataset.h"
#include "mlpviz/learning.h"

namespace mlpviz::testing {

// Backpropagation and the optimizers as their authors wrote them down: plain loops in double,
// with the C library's exp and log. It shares no code with the engine.
class Oracle {
 public:
  Oracle(const Network& network, const Learning& learning);

  std::vector<double> parameters;  // in the order of Network::parameters

  double error(const Patterns& patterns) const;
  std::vector<double> gradient(const Patterns& batch) const;
  double finite_difference(const Patterns& patterns, std::size_t parameter);
  void update(const std::vector<double>& slopes);

 private:
  struct Pass {
    std::vector<std::vector<double>> sums;     // [layer][neuron]
    std::vector<std::vector<double>> outputs;  // the inputs first
  };
  struct Memory {
    double first = 0;
    double second = 0;
  };

  Pass forward(std::span<const float> inputs) const;
  std::vector<double> output_gradient(const Pass& pass, std::span<const float> targets) const;
  double slope(Activation activation, double sum) const;
  double change(double gradient, Memory& memory) const;

  Network shape_;
  Learning learning_;
  std::vector<std::size_t> offsets_;  // of each layer's first weight
  std::vector<Memory> memory_;
  int updates_ = 0;
};

}  // namespace mlpviz::testing
