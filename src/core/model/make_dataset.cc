#include <map>
#include <set>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/model/checks.h"
#include "core/model/limits.h"
#include "mlpviz/dataset.h"

namespace mlpviz {
namespace {

bool is_bit(float value) { return value == 0 || value == 1; }

bool has_two_levels(const Matrix& inputs) {
  for (std::size_t column = 0; column < inputs.columns; ++column) {
    std::set<float> levels;
    for (std::size_t row = 0; row < inputs.rows; ++row) {
      levels.insert(inputs.at(row, column));
      if (levels.size() > 2) return false;
    }
  }
  return true;
}

// Names the classes after their labels, in rising order, and returns their targets.
Matrix class_targets(const std::vector<float>& labels, Names& classes) {
  std::map<float, std::size_t> places;
  if (std::ranges::all_of(labels, is_bit)) places = {{0.0F, 0}, {1.0F, 1}};
  for (const float label : labels) {
    if (label != std::floor(label))
      refuse("the label {} is no whole number; a quantity needs Task::regress", label);
    places[label];
    if (places.size() > kMostCategories) refuse("the limit is {} classes", grouped_text(kMostCategories));
  }
  if (places.size() < 2) refuse("all patterns have the label {}, and classifying needs two", labels.front());
  for (auto& entry : places) {
    entry.second = classes.size();
    classes.push_back(exact_text(entry.first));
  }
  Matrix targets = Matrix::zeros(labels.size(), classes.size() == 2 ? 1 : classes.size());
  for (std::size_t row = 0; row < labels.size(); ++row) {
    const std::size_t place = places[labels[row]];
    if (targets.columns > 1 || place == 1) targets.at(row, targets.columns > 1 ? place : 0) = 1;
  }
  return targets;
}

}  // namespace

Matrix matrix_of(const std::vector<std::vector<float>>& rows) {
  Matrix matrix{0, rows.empty() ? 0 : rows.front().size(), {}};
  for (const std::vector<float>& row : rows) {
    ++matrix.rows;
    if (row.size() != matrix.columns)
      refuse("row {} has {} values, but row 1 has {}", matrix.rows, row.size(), matrix.columns);
    matrix.values.insert(matrix.values.end(), row.begin(), row.end());
  }
  return matrix;
}

Coding plain_coding(std::size_t inputs, std::size_t outputs) {
  Coding coding;
  coding.gaps = Gaps::drop;
  for (std::size_t k = 1; k <= inputs; ++k) coding.inputs.push_back({fmt::format("x{}", k), {}, {}});
  for (std::size_t k = 1; k <= outputs; ++k)
    coding.targets.push_back({outputs == 1 ? "y" : fmt::format("y{}", k), {}, {}});
  return coding;
}

Dataset make_dataset(Matrix inputs, Matrix targets, Task task) {
  Dataset dataset;
  dataset.train = {std::move(inputs), std::move(targets)};
  Patterns& patterns = dataset.train;
  check_patterns(patterns);
  check_finite(patterns);
  if (patterns.inputs.values.empty() || patterns.targets.values.empty())
    refuse("a dataset needs at least one pattern, one input and one target");
  dataset.coding = plain_coding(patterns.inputs.columns, patterns.targets.columns);
  dataset.coding.task = task;
  if (task == Task::regress) return dataset;

  if (patterns.targets.columns == 1) {
    patterns.targets = class_targets(patterns.targets.values, dataset.coding.classes);
  } else if (!std::ranges::all_of(patterns.targets.values, is_bit)) {
    refuse("several columns of targets must hold only 0 and 1; quantities need Task::regress");
  }
  dataset.truth_table = dataset.coding.classes.size() <= 2 && has_two_levels(patterns.inputs);
  return dataset;
}

}  // namespace mlpviz
