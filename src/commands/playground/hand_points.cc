#include "commands/playground/hand_points.h"

#include <cmath>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/scene/axis.h"
#include "core/views/common/patterns.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostHandPoints = 1000;

std::vector<float> targets_of_point(double target, const Dataset& dataset) {
  const Coding& coding = dataset.coding;
  if (coding.task == Task::regress) return {static_cast<float>(coding.targets[0].scaling.to_network(target))};
  const std::size_t outputs = dataset.train.targets.columns;
  const std::size_t classes = class_count(coding);
  if (target != std::floor(target) || target < 1 || target > static_cast<double>(classes))
    refuse("point: the class must be a whole number from 1 to {}", classes);
  std::vector<float> targets(classes, static_cast<float>(coding.target_levels.low));
  targets[static_cast<std::size_t>(target) - 1] = static_cast<float>(coding.target_levels.high);
  return {targets.end() - static_cast<std::ptrdiff_t>(outputs), targets.end()};
}

}  // namespace

bool takes_points(const Dataset& dataset) {
  const Coding& coding = dataset.coding;
  const bool has_numbers =
      !coding.image && input_neuron_names(coding).size() == coding.inputs.size() + coding.features.size();
  return has_numbers && coding.targets.size() == 1 && !coding.autoencodes && dataset.train.weights.empty() &&
         coding.inputs.size() == (coding.task == Task::classify ? 2 : 1);
}

std::map<std::string, Interval> ranges_around(const Dataset& dataset) {
  if (!takes_points(dataset)) return {};
  const auto around = [](const std::vector<float>& values, const Column& column) {
    Extent extent;
    for (const float value : values) extent.include(column.scaling.to_user(value));
    const Axis axis = linear_axis(extent, 0.15);
    return Interval{axis.low, axis.high};
  };
  const Coding& coding = dataset.coding;
  const Patterns& train = dataset.train;
  return {{"x", around(train.inputs.column(0), coding.inputs[0])},
          {"y", coding.task == Task::regress ? around(train.targets.values, coding.targets[0])
                                             : around(train.inputs.column(1), coding.inputs[1])}};
}

std::vector<double> point_in(std::string_view text) {
  std::vector<double> row;
  for (const std::string_view part : split(text, ",")) {
    const std::optional<double> number = to_number(part);
    if (!number) refuse("point: '{}' is not a number", part);
    row.push_back(*number);
  }
  return row;
}

void add_points(Dataset& dataset, const HandPoints& points) {
  if (points.rows.empty()) return;
  if (!takes_points(dataset)) refuse("point: this problem takes no points by hand");
  if (points.rows.size() > kMostHandPoints) refuse("point: the limit is {}", grouped_text(kMostHandPoints));
  Patterns& train = dataset.train;
  if (points.alone) {
    train = train.subset({});
    dataset.test = train;
    dataset.test_rows.clear();
    dataset.true_function = dataset.boundary_sides = nullptr;
  }
  const std::size_t inputs = dataset.coding.inputs.size();
  for (const std::vector<double>& row : points.rows) {
    if (row.size() != inputs + 1) refuse("point: give {} numbers, with the target last", inputs + 1);
    InputPoints place;
    for (std::size_t input = 0; input < inputs; ++input) place.push_back({row[input]});
    const std::vector<float> values = network_inputs_at(dataset, place).values;
    const std::vector<float> targets = targets_of_point(row.back(), dataset);
    if (!all_finite(values) || !all_finite(targets)) refuse("point: its numbers are too large");
    train.inputs.values.append_range(values);
    train.targets.values.append_range(targets);
    train.targets.rows = ++train.inputs.rows;
  }
  dataset.truth_table = false;
  dataset.train_rows.clear();
}

}  // namespace mlpviz
