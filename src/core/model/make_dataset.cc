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

bool is_one_hot(const Matrix& bits) {
  for (std::size_t row = 0; row < bits.rows; ++row)
    if (std::ranges::count(bits.row(row), 1.0F) != 1) return false;
  return true;
}

// In rising order.
Names classes_of(const std::vector<float>& labels) {
  std::set<float> distinct;
  if (std::ranges::all_of(labels, is_bit)) distinct = {0, 1};
  for (const float label : labels) {
    if (label != std::floor(label))
      refuse("the label {} is no whole number; a quantity needs Task::regress", label);
    distinct.insert(label);
    if (distinct.size() > kMostCategories) refuse("the limit is {} classes", grouped_text(kMostCategories));
  }
  if (distinct.size() < 2)
    refuse("all patterns have the label {}, and classifying needs two", labels.front());
  Names classes;
  for (const float label : distinct) classes.push_back(exact_text(label));
  return classes;
}

Matrix class_targets(const std::vector<float>& labels, const Names& classes, std::size_t outputs) {
  Matrix targets = Matrix::zeros(labels.size(), outputs);
  for (std::size_t row = 0; row < labels.size(); ++row) {
    const auto place =
        static_cast<std::size_t>(std::ranges::find(classes, exact_text(labels[row])) - classes.begin());
    if (place == classes.size()) refuse("the label {} is not among the dataset's classes", labels[row]);
    if (outputs > 1 || place == 1) targets.at(row, outputs > 1 ? place : 0) = 1;
  }
  return targets;
}

Patterns checked(Patterns patterns) {
  check_patterns(patterns);
  check_finite(patterns);
  if (patterns.inputs.values.empty() || patterns.targets.values.empty())
    refuse("at least one pattern, one input and one target are needed");
  return patterns;
}

}  // namespace

Matrix matrix_of(const std::vector<std::vector<float>>& rows) {
  Matrix matrix{0, rows.empty() ? 0 : rows.front().size(), {}};
  for (const std::vector<float>& row : rows) {
    ++matrix.rows;
    if (row.size() != matrix.columns)
      refuse("row {} has {} values, but row 1 has {}", matrix.rows, row.size(), matrix.columns);
    matrix.values.append_range(row);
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
  dataset.train = checked({std::move(inputs), std::move(targets)});
  Matrix& wanted = dataset.train.targets;
  Coding& coding = dataset.coding = plain_coding(dataset.train.inputs.columns, wanted.columns);
  coding.task = task;
  if (task == Task::regress) return dataset;

  if (wanted.columns == 1) {
    coding.classes = classes_of(wanted.values);
    wanted =
        class_targets(wanted.values, coding.classes, coding.classes.size() == 2 ? 1 : coding.classes.size());
  } else if (!std::ranges::all_of(wanted.values, is_bit)) {
    refuse("several columns of targets must hold only 0 and 1; quantities need Task::regress");
  } else if (is_one_hot(wanted)) {
    coding.targets = plain_coding(0, 1).targets;
    for (std::size_t k = 0; k < wanted.columns; ++k) coding.classes.push_back(std::to_string(k));
  }
  dataset.truth_table = coding.classes.size() <= 2 && has_two_levels(dataset.train.inputs);
  return dataset;
}

Patterns make_patterns(const Dataset& dataset, Matrix inputs, Matrix targets) {
  const Coding& coding = dataset.coding;
  const auto is_scaled = [](const Column& column) { return column.scaling != Scaling(); };
  if (std::ranges::any_of(coding.inputs, is_scaled) || std::ranges::any_of(coding.targets, is_scaled))
    refuse("the dataset is scaled, and these patterns would not be; load them with the option test-data");
  Patterns patterns = checked({std::move(inputs), std::move(targets)});
  if (!coding.classes.empty() && patterns.targets.columns == 1)
    patterns.targets =
        class_targets(patterns.targets.values, coding.classes_in_data(), dataset.train.targets.columns);
  return patterns;
}

}  // namespace mlpviz
