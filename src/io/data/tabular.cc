#include "io/data/tabular.h"

#include <algorithm>

#include "io/data/gaps.h"
#include "io/data/profile.h"

namespace mlpviz {
namespace {

constexpr std::size_t kFewestRowsToSplit = 30;
constexpr double kUsualTestShare = 0.2;

bool has_two_levels_at_most(const Series& series) {
  const auto second = std::ranges::find_if(series, [&](double value) { return value != series[0]; });
  return std::all_of(second, series.end(),
                     [&](double value) { return value == series[0] || value == *second; });
}

}  // namespace

std::vector<std::size_t> leveled_inputs(const Table& table, const Description& description,
                                        const DataSettings& settings) {
  std::vector<std::size_t> leveled;
  if (!settings.levels) return leveled;
  const Coding& coding = description.coding;
  for (std::size_t k = 0; k < coding.inputs.size(); ++k) {
    if (coding.inputs[k].categories.empty() && holds_bits(table.columns[description.columns.inputs[k]]))
      leveled.push_back(k);
  }
  if (coding.task == Task::regress && leveled.empty())
    refuse("--levels needs classes or columns of 0 and 1, and this data has neither");
  return leveled;
}

NumericTable numeric_table(Table table, const Description& description, std::span<const std::size_t> leveled,
                           std::optional<Interval> levels, Notes& notes) {
  const Coding& coding = description.coding;
  Rows rows = description.rows;
  const InputGaps gaps = find_input_gaps(table, description.columns, coding, rows);
  if (!gaps.rows.empty() && coding.gaps == Gaps::fill) {
    notes.push_back(filling_note(table, gaps));
  } else if (!gaps.rows.empty()) {
    notes.push_back(fmt::format("Left out {} with {}; --gaps fill uses every row.",
                                rows_text(table, gaps.rows), gaps.cause()));
    rows = rows_less(rows, gaps.rows);
    if (rows.empty()) refuse("every row has {}; --gaps fill uses them", gaps.cause());
  }
  ColumnValues values = take_values(table, description.columns, coding, rows);
  table.columns = {};
  for (const std::size_t k : leveled) {
    values.originals[k] = nullptr;
    for (double& value : values.inputs[k])
      value = value == 0 ? levels->low : value == 1 ? levels->high : value;
  }
  return {std::move(table), std::move(values), std::move(rows)};
}

std::vector<Series> checked_features(const NumericTable& numeric, const Coding& coding) {
  std::vector<Series> features = features_of(coding, numeric.values.inputs);
  for (std::size_t k = 0; k < features.size(); ++k) {
    const auto bad =
        std::ranges::find_if(numeric.rows, [&](std::size_t row) { return !std::isfinite(features[k][row]); });
    if (bad == numeric.rows.end()) continue;
    with_table_label(numeric.table.label, [&] {
      refuse("--features: '{}' has no finite value in {}", coding.features[k].name,
             numeric.table.place(*bad));
    });
  }
  return features;
}

std::span<const double> classes_of_rows(const NumericTable& numeric, const Coding& coding) {
  return coding.classes.empty() ? std::span<const double>() : numeric.values.targets[0];
}

Split split_rows(const NumericTable& numeric, const Coding& coding, const DataSettings& settings,
                 bool has_test_table, Notes& notes) {
  const Rows& rows = numeric.rows;
  if (settings.split) {
    const Rows test = rows_less(rows, listed_rows(settings.split->train, numeric.table));
    if (test.size() == rows.size()) refuse("split: none of the rows to train on is usable");
    return {{rows_less(rows, test), test}, settings.test_split};
  }
  const bool splits_unasked =
      numeric.table.is_users() && !has_test_table && rows.size() >= kFewestRowsToSplit;
  const double share = settings.test_split.value_or(splits_unasked ? kUsualTestShare : 0);
  Holdout holdout =
      hold_out(rows, classes_of_rows(numeric, coding), share, {settings.data_seed, Stream::split});
  if (!holdout.test.empty()) return {std::move(holdout), share};
  if (settings.test_split > 0.0) refuse("--test-split: no class has two rows, so none can be held out");
  if (share > 0) notes.emplace_back("Held out no rows for testing: no class has two rows.");
  return {std::move(holdout), 0};
}

Patterns patterns_of(const NumericTable& numeric, const Rows& rows, const Coding& coding,
                     const Demands& demands) {
  if (rows.empty()) return {};
  Patterns patterns{
      encode_inputs(coding, numeric.values, rows, demands.threads),
      encode_targets(coding, numeric.values, rows, demands.output_activation == Activation::softmax)};
  for (const Matrix* matrix : {&patterns.inputs, &patterns.targets}) {
    const auto bad = std::ranges::find_if(matrix->values, [](float value) { return !std::isfinite(value); });
    if (bad == matrix->values.end()) continue;
    const auto pattern = static_cast<std::size_t>(bad - matrix->values.begin()) / matrix->columns;
    with_table_label(numeric.table.label, [&] {
      refuse("{} has a number too large for the network's arithmetic; mend it, or see --scale",
             numeric.table.place(rows[pattern]));
    });
  }
  return patterns;
}

bool is_truth_table(const NumericTable& numeric, const Coding& coding) {
  return !numeric.table.is_users() && coding.task == Task::classify && coding.classes.size() <= 2 &&
         std::ranges::all_of(coding.inputs, [](const Column& column) { return column.categories.empty(); }) &&
         std::ranges::all_of(numeric.values.inputs, has_two_levels_at_most);
}

}  // namespace mlpviz
