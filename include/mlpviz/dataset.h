// The patterns that a network learns from, and how the user's values are coded in them.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mlpviz/matrix.h"
#include "mlpviz/network.h"
#include "mlpviz/table_format.h"

namespace mlpviz {

// In the units that the network trains in.
struct Patterns {
  Matrix inputs;                    // [pattern][input]
  Matrix targets;                   // [pattern][output]
  std::vector<float> weights = {};  // of each pattern's loss; none means 1 for all

  std::size_t size() const { return inputs.rows; }
  float weight(std::size_t pattern) const { return weights.empty() ? 1 : weights[pattern]; }
  Patterns subset(std::span<const std::size_t> chosen) const {
    Patterns some{inputs.subset(chosen), targets.subset(chosen)};
    for (std::size_t k = 0; !weights.empty() && k < chosen.size(); ++k)
      some.weights.push_back(weights.at(chosen[k]));
    return some;
  }
};

struct Scaling {
  double offset = 0;
  double spread = 1;

  double to_network(double value) const { return (value - offset) / spread; }
  double to_user(double value) const { return value * spread + offset; }
  // Undoing the scaling of a float leaves a rounding error where the user had a zero.
  double to_user_as_typed(double value) const {
    const double own = to_user(value);
    return std::abs(own) < 1e-6 * std::abs(offset) ? 0 : own;
  }
  bool operator==(const Scaling&) const = default;
};

// A column of numbers feeds one neuron; a column of text has a neuron for each category.
struct Column {
  std::string name;
  Scaling scaling;
  std::vector<std::string> categories;
  std::optional<double> median = {};  // of an input in the training part; it fills a gap
  bool is_date = false;               // the user writes ISO dates, and the numbers are days since 1970-01-01
  std::optional<double> sentinel = {};  // a number such as -9999 that stands for a gap

  double filled(double value) const { return std::isnan(value) ? median.value_or(value) : value; }

  bool operator==(const Column&) const = default;
};

// What becomes of a row that lacks an input.
enum class Gaps { fill, drop };
inline Names names_of(Gaps) { return {"fill", "drop"}; }

// The category of a gap in a column of text.
inline constexpr std::string_view kGapCategory = "(missing)";

// Where the inputs, and then the targets, stood among the columns of a table. Empty where that is not known.
struct ColumnPlaces {
  std::size_t width = 0;
  std::vector<std::size_t> places;  // from 0

  bool operator==(const ColumnPlaces&) const = default;
};

enum class Task { classify, regress };
inline Names names_of(Task) { return {"classify", "regress"}; }

struct ImageShape {
  std::size_t width = 0;
  std::size_t height = 0;

  bool operator==(const ImageShape&) const = default;
};

// How the user's values become the network's and back. It is stored with the weights.
struct Coding {
  std::vector<Column> inputs;
  std::vector<Column> features;  // each named by its formula; their neurons follow the inputs'
  std::vector<Column> targets;
  Task task = Task::classify;
  // The names of one target column's classes: two for one output (low, high), else one an output.
  // Empty where each target column is a bit of its own, and for regression.
  std::vector<std::string> classes;
  Interval target_levels;  // what an output should give for "no" and "yes"
  std::optional<ImageShape> image;
  Gaps gaps = Gaps::fill;
  // The table that was trained on, so that another is read in the same way.
  ColumnPlaces columns = {};
  TableFormat format = {};
  Names labels = {};  // the numbers that stand for the classes in the data, where those were given names
  bool autoencodes = false;  // the targets are the input neurons, and no columns of the data

  const Names& classes_in_data() const { return labels.empty() ? classes : labels; }

  bool operator==(const Coding&) const = default;
};

inline bool can_fill_gaps(const Coding& coding) {
  return std::ranges::all_of(coding.inputs,
                             [](const Column& input) { return input.median || !input.categories.empty(); });
}

// Of the inputs, and then of the targets.
inline Names column_names(const Coding& coding) {
  Names names;
  for (const auto* columns : {&coding.inputs, &coding.targets}) {
    for (const Column& column : *columns) names.push_back(column.name);
    if (coding.autoencodes) break;
  }
  return names;
}

// One for each input neuron: columns, categories, then features. Pixels have none.
inline Names input_neuron_names(const Coding& coding) {
  Names names;
  if (coding.image) return names;
  for (const Column& column : coding.inputs) {
    if (column.categories.empty()) names.push_back(column.name);
    for (const std::string& category : column.categories) names.push_back(column.name + ": " + category);
  }
  for (const Column& feature : coding.features) names.push_back(feature.name);
  return names;
}

// The class that a row of targets or outputs stands for. Where each output is a bit, the first one decides.
inline std::size_t class_of(const Coding& coding, std::span<const float> values) {
  if (values.size() == 1 || coding.classes.empty())
    return values[0] >= static_cast<float>(coding.target_levels.middle()) ? 1 : 0;
  return largest_place(values);
}

enum class Source { rows, formulas, table_file, images };

// Points of the numeric input columns in the user's units, [column][point]. A float could not hold a
// timestamp.
using InputPoints = std::vector<std::vector<double>>;

struct Dataset {
  Source source = Source::rows;
  Coding coding;
  Patterns train;
  Patterns test;             // may be empty
  std::uint64_t seed = 1;    // decides the shuffled order
  bool truth_table = false;  // every input and target takes one of two levels
  // The problem's parameters on which the patterns depend, for a picture's heading.
  std::map<std::string, double> parameters;

  // For pictures of the space between the patterns; they are called on any thread.
  // Scales, and adds the features. It is needed only with those.
  std::function<Matrix(const InputPoints&)> network_inputs;
  // Where a formula parts two classes: positive where it is true, and negative where it is false.
  std::function<std::vector<double>(const InputPoints&)> boundary_sides;
  // Where a formula gives the one quantity to predict: its values without the noise, in the user's units.
  std::function<std::vector<double>(const InputPoints&)> true_function;

  // An autoencoder does not learn the classes that its training patterns had, but its code is coloured by
  // them.
  struct Labels {
    Names names;
    std::vector<std::size_t> of_patterns;
  };
  Labels labels;

  // For a table file: each pattern's row in it, from 1.
  std::vector<std::size_t> train_rows;
  std::vector<std::size_t> test_rows;
  std::vector<std::size_t> validation_rows;
  // Where there are any, they judge each epoch, for Learning's `patience` and `keep`.
  Patterns validation;

  std::array<const Patterns*, 3> parts() const { return {&train, &validation, &test}; }
  std::array<Patterns*, 3> parts() { return {&train, &validation, &test}; }
};

// Training patterns as they are, not scaled. To classify, `targets` is one column of whole numbers that label
// the classes, or several columns of 0 and 1: a column for each class if each row has a single 1, else
// independent bits. More than two classes get an output each.
Dataset make_dataset(Matrix inputs, Matrix targets, Task task);

// More patterns for a dataset from make_dataset, with targets in the same form:
// data.test = make_patterns(data, inputs, labels).
Patterns make_patterns(const Dataset& dataset, Matrix inputs, Matrix targets);

// Weighs the loss of the patterns that the dataset now has, with a weight for each class in their order.
void weigh_classes(Dataset& dataset, const std::vector<float>& weights);

// Those with which each class counts equally among the training patterns: patterns / (classes * its
// patterns).
std::vector<float> balanced_class_weights(const Dataset& dataset);

// Names numbered classes, in their order.
void name_classes(Coding& coding, Names names);

// Makes the inputs the targets, in place of any that the dataset has.
void autoencode(Dataset& dataset);

// For a network that came without columns: inputs x1, x2, ... and outputs y or y1, y2, ..., not scaled.
Coding plain_coding(std::size_t inputs, std::size_t outputs);

}  // namespace mlpviz
