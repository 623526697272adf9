#include "data/tabular.h"

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "data/describe.h"
#include "data/encode.h"
#include "data/holdout.h"
#include "data/inference.h"
#include "data/matching.h"
#include "data/totals.h"

namespace mlpviz {
namespace {

constexpr std::size_t kFewestRowsToSplit = 30;
constexpr double kUsualTestShare = 0.2;
constexpr std::size_t kFewestCellsForThreads = 1 << 18;

template <class Work>
decltype(auto) blaming_table(const std::string& label, Work&& work) {
  return label.empty() ? work() : blaming(label, work);
}

// One table's rows as numbers.
struct Part {
  Table table;
  ColumnValues values;
  Rows rows;  // the usable ones
};

Part part_of(Table table, const ColumnChoice& choice, const Coding& coding, const std::vector<bool>& is_bit,
             std::optional<Interval> levels, Notes& notes) {
  Part part{std::move(table), {}, {}};
  part.values = take_values(part.table, choice, coding);
  const bool has_unknown = !unknown_categories(part.table, choice, coding, part.values).empty();
  part.table.columns = {};
  for (std::size_t k = 0; levels && k < is_bit.size(); ++k) {
    if (!is_bit[k]) continue;
    for (double& value : part.values.inputs[k])
      value = value == 0 ? levels->low : value == 1 ? levels->high : value;
  }
  part.rows = usable_rows(part.values);
  if (part.rows.empty()) refuse("no row has a known value in each of the columns in use");
  if (part.rows.size() < part.table.rows)
    notes.push_back(fmt::format("Dropped {} with a missing value{}.",
                                rows_text(part.table, other_rows(part.rows, part.table.rows)),
                                has_unknown ? " or an unknown category" : ""));
  compute_features(coding, part.values);
  for (std::size_t k = 0; k < coding.features.size(); ++k) {
    const auto bad = std::ranges::find_if(
        part.rows, [&](std::size_t row) { return !std::isfinite(part.values.features[k][row]); });
    if (bad != part.rows.end())
      refuse("--features: '{}' has no finite value in {}", coding.features[k].name, part.table.place(*bad));
  }
  return part;
}

void fit_scalings(Coding& coding, const ColumnValues& values, const Rows& rows, Scale scale,
                  const Demands& demands) {
  const auto fit = [&](std::vector<Column>& columns, const std::vector<Series>& series, Scale kind) {
    parallel_for(columns.size(), demands.threads, [&](std::size_t k) {
      if (columns[k].categories.empty()) columns[k].scaling = fitted_scaling(series[k], rows, kind);
    });
  };
  fit(coding.inputs, values.inputs, scale);
  fit(coding.features, values.features, scale);
  // Standard scores would lie outside the range of a sigmoid.
  const bool is_bounded =
      demands.output_activation && std::isfinite(range_of(*demands.output_activation).low);
  if (coding.task == Task::regress)
    fit(coding.targets, values.targets, is_bounded && scale == Scale::standard ? Scale::minmax : scale);
}

Patterns patterns_of(const Part& part, const Rows& rows, const Coding& coding, const Demands& demands) {
  if (rows.empty()) return {};
  Patterns patterns{
      encode_inputs(coding, part.values, rows, demands.threads),
      encode_targets(coding, part.values, rows, demands.output_activation == Activation::softmax)};
  for (const Matrix* matrix : {&patterns.inputs, &patterns.targets}) {
    const auto bad = std::ranges::find_if(matrix->values, [](float value) { return !std::isfinite(value); });
    if (bad == matrix->values.end()) continue;
    const auto pattern = static_cast<std::size_t>(bad - matrix->values.begin()) / matrix->columns;
    blaming_table(part.table.label, [&] {
      refuse("{} has a number too large for the network's arithmetic; mend it, or see --scale",
             part.table.place(rows[pattern]));
    });
  }
  return patterns;
}

Rows counted_from_one(Rows rows) {
  for (std::size_t& row : rows) ++row;
  return rows;
}

bool has_two_levels_at_most(const Series& series) {
  const auto second = std::ranges::find_if(series, [&](double value) { return value != series[0]; });
  return std::all_of(second, series.end(),
                     [&](double value) { return value == series[0] || value == *second; });
}

bool is_truth_table(const Part& part, const Coding& coding) {
  return !part.table.is_file() && coding.task == Task::classify && coding.classes.size() <= 2 &&
         std::ranges::all_of(coding.inputs, [](const Column& column) { return column.categories.empty(); }) &&
         std::ranges::all_of(part.values.inputs, has_two_levels_at_most);
}

std::vector<bool> bit_inputs(const Table& table, const ColumnChoice& choice, const LoadedData& loaded) {
  std::vector<bool> is_bit;
  if (!loaded.settings.levels) return is_bit;
  for (std::size_t k = 0; k < choice.inputs.size(); ++k)
    is_bit.push_back(loaded.dataset.coding.inputs[k].categories.empty() &&
                     holds_bits(table.columns[choice.inputs[k]]));
  if (loaded.dataset.coding.task == Task::regress && std::ranges::count(is_bit, true) == 0)
    refuse("--levels needs classes or columns of 0 and 1, and this data has neither");
  return is_bit;
}

Holdout split_rows(const Part& part, bool has_test_table, LoadedData& loaded) {
  const bool splits_unasked =
      part.table.is_file() && !has_test_table && part.rows.size() >= kFewestRowsToSplit;
  const double share = loaded.settings.test_split.value_or(splits_unasked ? kUsualTestShare : 0);
  Holdout holdout = hold_out(part.rows, part.values, loaded.dataset.coding, share, loaded.settings.data_seed);
  if (share > 0 && holdout.test.empty()) {
    if (loaded.settings.test_split > 0.0)
      refuse("--test-split: no class has two different rows, so none can be held out");
    loaded.decisions.emplace_back("Held out no rows for testing: no class has two different rows.");
  }
  loaded.settings.test_split = holdout.test.empty() ? 0 : share;
  return holdout;
}

}  // namespace

void learn_from_table(Table table, const TestTableSource& test_source, const Demands& given,
                      LoadedData& loaded) {
  Demands demands = given;
  if (table.rows * table.columns.size() < kFewestCellsForThreads) demands.threads = 1;
  DataSettings& settings = loaded.settings;
  Dataset& dataset = loaded.dataset;
  Coding& coding = dataset.coding;
  drop_total_rows(table);
  loaded.decisions = table.notes;
  const std::string label = table.label;
  const ColumnChoice choice = blaming_table(label, [&] { return describe_columns(table, demands, loaded); });
  const std::vector<bool> is_bit = bit_inputs(table, choice, loaded);
  const std::vector<std::string> names = table.names();
  const Part part = blaming_table(label, [&] {
    return part_of(std::move(table), choice, coding, is_bit, settings.levels, loaded.decisions);
  });

  std::optional<Table> test_table = test_source(coding);
  const Holdout holdout = split_rows(part, test_table.has_value(), loaded);
  if (!demands.coding) {
    settings.scale = settings.scale.value_or(part.table.is_file() ? Scale::standard : Scale::none);
    fit_scalings(coding, part.values, holdout.train, *settings.scale, demands);
  }
  dataset.truth_table = is_truth_table(part, coding);
  dataset.train = patterns_of(part, holdout.train, coding, demands);
  dataset.test = patterns_of(part, holdout.test, coding, demands);
  Rows test_rows = holdout.test;
  if (test_table) {
    drop_total_rows(*test_table);
    Notes notes = test_table->notes;
    const Part test = blaming_table(std::string(test_table->label), [&] {
      const bool is_laid_out_alike = test_table->columns.size() == names.size() &&
                                     (test_table->format.header == false || test_table->names() == names);
      const ColumnChoice test_choice =
          is_laid_out_alike ? choice : match_columns(*test_table, coding, true, notes);
      return part_of(std::move(*test_table), test_choice, coding, is_bit, settings.levels, notes);
    });
    for (const std::string& note : notes) loaded.decisions.push_back("Test data: " + note);
    dataset.test = patterns_of(test, test.rows, coding, demands);
    test_rows = test.rows;
  }
  if (!part.table.is_file()) return;
  dataset.train_rows = counted_from_one(holdout.train);
  dataset.test_rows = counted_from_one(test_rows);
}

}  // namespace mlpviz
