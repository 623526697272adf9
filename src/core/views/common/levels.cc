#include "core/views/common/levels.h"

#include <array>
#include <cmath>
#include <limits>

#include "core/views/common/patterns.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

Levels levels_over(Activation activation, Interval outputs, double middle) {
  Levels levels{outputs, middle, sum_giving(activation, middle), {}};
  for (int tenth = 1; tenth < 10; ++tenth)
    levels.tenths.push_back(sum_giving(activation, outputs.low + outputs.length() * tenth / 10));
  return levels;
}

Interval range_or(Activation activation, Interval otherwise) {
  const Interval range = range_of(activation);
  return std::isfinite(range.length()) ? range : otherwise;
}

}  // namespace

double sum_giving(Activation activation, double output) {
  constexpr double kNever = std::numeric_limits<double>::infinity();
  const Interval range = range_of(activation);
  if (output < range.low) return -kNever;
  if (output > range.high) return kNever;
  switch (activation) {
    case Activation::sigmoid:
    case Activation::softmax:
      return std::log(output / (1 - output));
    case Activation::tanh:
      return std::atanh(output);
    case Activation::step:
      return 0;
    case Activation::leaky_relu:
      return output < 0 ? output / transfer_of(activation, std::array{-1.0F}).front().slope : output;
    case Activation::relu:
    case Activation::linear:
      break;
  }
  return output;
}

Levels hidden_levels(Activation activation) {
  const Interval outputs = range_or(activation, {-1, 1});
  return levels_over(activation, outputs, outputs.middle());
}

Levels output_levels(Activation activation, const Dataset& dataset) {
  const Coding& coding = dataset.coding;
  if (coding.task == Task::classify) {
    const double middle = activation == Activation::softmax ? 0.5 : coding.target_levels.middle();
    const Interval range = range_or(activation, coding.target_levels);
    return levels_over(activation, std::abs(range.middle() - middle) < 1e-6 ? range : coding.target_levels,
                       middle);
  }
  const Axis values = linear_axis(target_extent(dataset, 0), 0);
  const Scaling scaling = output_scaling(coding, 0);
  const Interval outputs{scaling.to_network(values.low), scaling.to_network(values.high)};
  return levels_over(activation, outputs, outputs.middle());
}

}  // namespace mlpviz
