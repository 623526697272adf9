#include "io/data/describe.h"

#include <algorithm>

#include "core/base/error.h"
#include "io/data/cell_meanings.h"
#include "io/data/formula_text.h"
#include "io/data/gaps.h"
#include "io/data/inference.h"
#include "io/data/matching.h"

namespace mlpviz {
namespace {

ColumnChoice columns_for_saved_coding(Table& table, const DataSettings& settings, Coding& coding,
                                      Notes& notes) {
  if (table.is_users() && settings.inputs.empty()) {
    if (settings.target.empty()) return match_columns(table, coding, true, notes);
    ColumnChoice choice = match_columns(table, coding, false, notes);
    choice.targets = asked_columns(table, settings).targets;
    if (std::ranges::find_first_of(choice.inputs, choice.targets) != choice.inputs.end())
      refuse("--target names an input of the given weights");
    return choice;
  }
  ColumnChoice choice = asked_columns(table, settings);
  // One problem's weights may start another of the same shape; features go by the old names.
  for (std::size_t k = 0; coding.features.empty() && k < std::min(coding.inputs.size(), choice.inputs.size());
       ++k)
    coding.inputs[k].name = table.columns[choice.inputs[k]].name;
  for (std::size_t k = 0; k < std::min(coding.targets.size(), choice.targets.size()); ++k)
    coding.targets[k].name = table.columns[choice.targets[k]].name;
  return choice;
}

std::vector<Column> feature_columns(const DataSettings& settings) {
  std::vector<Column> features;
  features.reserve(settings.features.size());
  for (const std::string& formula : settings.features)
    features.push_back({with_values(formula, settings.parameters), {}, {}});
  return features;
}

void check_saved_coding(const Coding& coding, const ColumnChoice& choice, const DataSettings& settings) {
  if (choice.inputs.size() != coding.inputs.size() || choice.targets.size() != coding.targets.size())
    refuse("the given weights are for {} input and {} target columns, but the data has {} and {}",
           coding.inputs.size(), coding.targets.size(), choice.inputs.size(), choice.targets.size());
  if (settings.task.value_or(coding.task) != coding.task)
    refuse("the task is {}, but the given weights were made to {}", name_of(*settings.task),
           name_of(coding.task));
  if (!settings.features.empty() &&
      !std::ranges::equal(feature_columns(settings), coding.features, {}, &Column::name, &Column::name))
    refuse("--features differ from those that the given weights were trained with");
}

Interval target_levels_for(const Coding& coding, const DataSettings& settings, const Demands& demands) {
  if (settings.target_levels && coding.task == Task::regress)
    refuse("--target-levels needs a target of classes, and this one is a quantity");
  const bool is_bipolar =
      coding.classes == std::vector<std::string>{"-1", "1"} && demands.output_activation == Activation::tanh;
  const Interval usual = is_bipolar && !demands.coding ? Interval{-1, 1} : coding.target_levels;
  return coding.task == Task::regress ? Interval{}
                                      : settings.target_levels.value_or(settings.levels.value_or(usual));
}

Rows rows_on_offer(const Table& table, const DataSettings& settings) {
  if (!settings.split) return all_rows(table.rows);
  std::vector<std::size_t> numbers = settings.split->train;
  if (!settings.test_data) numbers.append_range(settings.split->test);
  return listed_rows(std::move(numbers), table);
}

ColumnPlaces places_of(const Table& table, const ColumnChoice& choice) {
  const bool is_plain = !table.is_users() && choice.all() == all_rows(table.columns.size());
  return is_plain ? ColumnPlaces() : ColumnPlaces{table.columns.size(), choice.all()};
}

}  // namespace

Rows listed_rows(std::vector<std::size_t> numbers, const Table& table) {
  std::ranges::sort(numbers);
  if (const auto twice = std::ranges::adjacent_find(numbers); twice != numbers.end())
    refuse("split: row {} is listed twice", *twice);
  for (std::size_t& number : numbers) {
    if (number > table.rows) refuse("split: there is no row {}", number);
    --number;
  }
  return numbers;
}

Description describe_table(Table& table, Source source, const DataSettings& settings, const Demands& demands,
                           Notes& notes) {
  Coding coding = demands.coding.value_or(Coding());
  const ColumnChoice choice = demands.coding ? columns_for_saved_coding(table, settings, coding, notes)
                                             : choose_columns(table, settings, demands.threads, notes);
  if (demands.coding) {
    check_saved_coding(coding, choice, settings);
    read_as_trained(table, choice, coding);
  }
  Rows rows = usable_rows(table, choice, settings.gaps, rows_on_offer(table, settings), notes);
  if (!demands.coding) {
    coding = infer_coding(table, choice, rows, settings.task, notes);
    coding.features = feature_columns(settings);
  }
  coding.gaps = settings.can_have_gaps() ? settings.gaps : Gaps::fill;
  coding.columns = source == Source::formulas ? ColumnPlaces() : places_of(table, choice);
  coding.format = table.format;
  coding.format.skip_lines.reset();
  coding.target_levels = target_levels_for(coding, settings, demands);
  return {choice, std::move(rows), std::move(coding)};
}

Description describe_test_table(Table& table, const Coding& coding, const DataSettings& settings,
                                Notes& notes) {
  const ColumnChoice choice = match_columns(table, coding, true, notes);
  read_as_trained(table, choice, coding);
  Rows rows = settings.split ? listed_rows(settings.split->test, table) : all_rows(table.rows);
  return {choice, usable_rows(table, choice, settings.gaps, std::move(rows), notes), coding};
}

}  // namespace mlpviz
