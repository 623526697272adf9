// Changes to what a dataset asks of a network: its classes' weights and names, or its inputs as the targets.
#include <set>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/model/checks.h"
#include "mlpviz/dataset.h"

namespace mlpviz {
namespace {

void check_one_for_each_class(const Coding& coding, std::size_t count, std::string_view things) {
  if (coding.classes.empty()) refuse("the target is no single column of classes");
  if (count != coding.classes.size())
    refuse("there are {} classes ({:.80}), and the number of {} is {}", coding.classes.size(),
           listed(coding.classes, "and"), things, count);
}

std::vector<std::size_t> classes_in(const Patterns& patterns, const Coding& coding) {
  check_patterns(patterns);
  const std::size_t outputs = patterns.targets.columns;
  if (patterns.size() > 0 && outputs != coding.classes.size() &&
      !(outputs == 1 && coding.classes.size() == 2))
    refuse("the patterns have {} targets for {} classes", outputs, coding.classes.size());
  std::vector<std::size_t> classes;
  classes.reserve(patterns.size());
  for (std::size_t k = 0; k < patterns.size(); ++k)
    classes.push_back(class_of(coding, patterns.targets.row(k)));
  return classes;
}

}  // namespace

void weigh_classes(Dataset& dataset, const std::vector<float>& weights) {
  check_one_for_each_class(dataset.coding, weights.size(), "weights");
  if (!all_finite(weights) || std::ranges::min(weights) < 0 || std::ranges::max(weights) == 0)
    refuse("the weights of the classes must be finite and not negative, and one must be above 0");
  for (Patterns* part : dataset.parts()) {
    part->weights.clear();
    for (const std::size_t own : classes_in(*part, dataset.coding)) part->weights.push_back(weights[own]);
  }
}

std::vector<float> balanced_class_weights(const Dataset& dataset) {
  std::vector<double> counts(dataset.coding.classes.size());
  check_one_for_each_class(dataset.coding, counts.size(), "weights");
  for (const std::size_t own : classes_in(dataset.train, dataset.coding)) ++counts[own];
  const auto present = static_cast<double>(std::ssize(counts) - std::ranges::count(counts, 0));
  const double even_share = static_cast<double>(dataset.train.size()) / present;
  std::vector<float> weights;
  weights.reserve(counts.size());
  for (const double count : counts)
    weights.push_back(count == 0 ? 1 : static_cast<float>(even_share / count));
  return weights;
}

void name_classes(Coding& coding, Names names) {
  check_one_for_each_class(coding, names.size(), "names");
  for (const std::string& label : coding.classes_in_data()) {
    if (!to_number(label)) refuse("only numbered classes can be named, and one of these is '{}'", label);
  }
  for (std::set<std::string_view> seen; const std::string& name : names) {
    if (!seen.insert(name).second) refuse("two classes are named '{}'", name);
  }
  coding.labels = coding.classes_in_data();
  coding.classes = std::move(names);
}

void autoencode(Dataset& dataset) {
  Coding& coding = dataset.coding;
  if (!coding.classes.empty()) dataset.labels = {coding.classes, classes_in(dataset.train, coding)};
  coding.targets.clear();
  for (const auto* columns : {&coding.inputs, &coding.features}) {
    for (const Column& column : *columns) {
      if (column.categories.empty())
        coding.targets.push_back(
            {.name = column.name, .scaling = column.scaling, .categories = {}, .is_date = column.is_date});
      for (const std::string& category : column.categories)
        coding.targets.push_back({column.name + ": " + category, {}, {}});
    }
  }
  if (!coding.columns.places.empty()) coding.columns.places.resize(coding.inputs.size());
  coding.autoencodes = true;
  coding.task = Task::regress;
  coding.classes = coding.labels = {};
  coding.target_levels = {};
  dataset.truth_table = false;
  dataset.boundary_sides = dataset.true_function = nullptr;
  for (Patterns* part : dataset.parts()) {
    part->targets = part->inputs;
    part->weights.clear();
  }
}

}  // namespace mlpviz
