#include "io/data/tabular.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "io/data/describe.h"
#include "io/data/encode.h"
#include "io/data/gaps.h"
#include "io/data/holdout.h"
#include "io/data/inference.h"
#include "io/data/matching.h"
#include "io/data/repeats.h"
#include "io/data/scaling.h"
#include "io/table/table_copy.h"

namespace mlpviz {
namespace {

constexpr std::size_t kFewestRowsToSplit = 30;
constexpr double kUsualTestShare = 0.2;
constexpr std::size_t kFewestCellsForThreads = 1 << 18;

template <class Work>
decltype(auto) with_table_label(const std::string& label, Work&& work) {
  return label.empty() ? work() : with_context(label, work);
}

// One table's rows as numbers.
struct Part {
  Table table;
  ColumnValues values;
  Rows rows;  // the usable ones
};

Part part_of(Table table, Selection selection, const Coding& coding, const std::vector<bool>& is_bit,
             std::optional<Interval> levels, Notes& notes) {
  Part part{std::move(table), {}, std::move(selection.rows)};
  const InputGaps gaps = find_input_gaps(part.table, selection.columns, coding, part.rows);
  if (!gaps.rows.empty() && coding.gaps == Gaps::fill) {
    notes.push_back(filling_note(part.table, gaps));
  } else if (!gaps.rows.empty()) {
    notes.push_back(fmt::format("Left out {} with {}; --gaps fill uses every row.",
                                rows_text(part.table, gaps.rows), gaps.cause()));
    part.rows = rows_less(part.rows, gaps.rows);
    if (part.rows.empty()) refuse("every row has {}; --gaps fill uses them", gaps.cause());
  }
  part.values = take_values(part.table, selection.columns, coding, part.rows);
  part.table.columns = {};
  for (std::size_t k = 0; levels && k < is_bit.size(); ++k) {
    if (!is_bit[k]) continue;
    for (double& value : part.values.inputs[k])
      value = value == 0 ? levels->low : value == 1 ? levels->high : value;
  }
  return part;
}

void add_features(Part& part, const Coding& coding) {
  compute_features(coding, part.values);
  for (std::size_t k = 0; k < coding.features.size(); ++k) {
    const auto bad = std::ranges::find_if(
        part.rows, [&](std::size_t row) { return !std::isfinite(part.values.features[k][row]); });
    if (bad == part.rows.end()) continue;
    with_table_label(part.table.label, [&] {
      refuse("--features: '{}' has no finite value in {}", coding.features[k].name, part.table.place(*bad));
    });
  }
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
    with_table_label(part.table.label, [&] {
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
  DataSettings& settings = loaded.settings;
  if (settings.split) {
    const Rows test = rows_less(part.rows, listed_rows(settings.split->train, part.table));
    if (test.size() == part.rows.size()) refuse("split: none of the rows to train on is usable");
    return {rows_less(part.rows, test), test};
  }
  const bool splits_unasked =
      part.table.is_file() && !has_test_table && part.rows.size() >= kFewestRowsToSplit;
  const double share = settings.test_split.value_or(splits_unasked ? kUsualTestShare : 0);
  const Series no_classes;
  Holdout holdout =
      hold_out(part.rows, loaded.dataset.coding.classes.empty() ? no_classes : part.values.targets[0], share,
               settings.data_seed);
  if (share > 0 && holdout.test.empty()) {
    if (settings.test_split > 0.0) refuse("--test-split: no class has two rows, so none can be held out");
    loaded.decisions.emplace_back("Held out no rows for testing: no class has two rows.");
  }
  settings.test_split = holdout.test.empty() ? 0 : share;
  return holdout;
}

// A folder may be published, so its copy of a stream has nothing that the run did not use.
void keep_used_columns(const Table& table, const ColumnChoice& choice, const std::string& name,
                       StreamCopies& copies) {
  const std::vector<std::size_t> used = choice.all();
  if (copies.contains(name) && (used.size() < table.columns.size() || !table.notes.empty()))
    copies[name] = copy_of_columns(table, used);
}

Part test_part_of(Table table, const std::vector<bool>& is_bit, LoadedData& loaded) {
  const DataSettings& settings = loaded.settings;
  const Coding& coding = loaded.dataset.coding;
  Notes notes = table.notes;
  const ColumnChoice choice = match_columns(table, coding, true, notes);
  keep_used_columns(table, choice, kTestDataCopy, loaded.copies);
  Rows rows = settings.split ? listed_rows(settings.split->test, table) : all_rows(table.rows);
  rows = usable_rows(table, choice, settings.gaps, std::move(rows), notes);
  Part part = part_of(std::move(table), {choice, std::move(rows)}, coding, is_bit, settings.levels, notes);
  for (const std::string& note : notes) loaded.decisions.push_back("Test data: " + note);
  return part;
}

void note_shared_rows(LoadedData& loaded) {
  const Dataset& dataset = loaded.dataset;
  if (const std::size_t shared = count_found(dataset.test, dataset.train); shared > 0)
    loaded.decisions.push_back(fmt::format("Of the {} test rows, {} also occur among the training rows.",
                                           grouped_text(dataset.test.size()), grouped_text(shared)));
}

}  // namespace

void dataset_from_table(Table table, const TestTableSource& test_source, const Demands& given,
                        LoadedData& loaded) {
  Demands demands = given;
  if (table.rows * table.columns.size() < kFewestCellsForThreads) demands.threads = 1;
  DataSettings& settings = loaded.settings;
  Dataset& dataset = loaded.dataset;
  Coding& coding = dataset.coding;
  loaded.decisions = table.notes;
  const std::string label = table.label;
  Selection selection = with_table_label(label, [&] { return describe_table(table, demands, loaded); });
  keep_used_columns(table, selection.columns, kDataCopy, loaded.copies);
  const std::vector<bool> is_bit = bit_inputs(table, selection.columns, loaded);
  Part part = with_table_label(label, [&] {
    return part_of(std::move(table), std::move(selection), coding, is_bit, settings.levels, loaded.decisions);
  });
  std::optional<Table> test_table = test_source(coding);
  const Holdout holdout = split_rows(part, test_table.has_value(), loaded);

  fit_medians(coding, part.values, holdout.train, demands.threads);
  add_features(part, coding);
  if (!demands.coding)
    settings.scale = fit_scalings(coding, part.values, holdout.train, settings, demands, loaded.decisions);
  dataset.truth_table = is_truth_table(part, coding);
  dataset.train = patterns_of(part, holdout.train, coding, demands);
  dataset.test = patterns_of(part, holdout.test, coding, demands);

  Rows test_rows = holdout.test;
  if (test_table) {
    Part test = with_table_label(std::string(test_table->label),
                                 [&] { return test_part_of(std::move(*test_table), is_bit, loaded); });
    add_features(test, coding);
    dataset.test = patterns_of(test, test.rows, coding, demands);
    test_rows = test.rows;
  }
  if (!part.table.is_file()) return;
  dataset.train_rows = counted_from_one(holdout.train);
  dataset.test_rows = counted_from_one(test_rows);
  note_shared_rows(loaded);
}

}  // namespace mlpviz
