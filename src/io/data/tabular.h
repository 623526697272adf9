// The stages from a described table to patterns. load.cc puts them in order.
#pragma once

#include "core/base/error.h"
#include "io/data/describe.h"
#include "io/data/encode.h"
#include "io/data/holdout.h"

namespace mlpviz {

// A table whose cells have become numbers.
struct NumericTable {
  Table table;  // without its columns, to name a row in a message
  ColumnValues values;
  Rows rows;  // the usable ones
};

// Runs `work`, and puts the label of a table file before the message of any refusal.
template <class Work>
decltype(auto) with_table_label(const std::string& label, Work&& work) {
  return label.empty() ? work() : with_context(label, work);
}

// The inputs whose 0 and 1 become the `levels` of the settings, as places among the inputs.
std::vector<std::size_t> leveled_inputs(const Table& table, const Description& description,
                                        const DataSettings& settings);

// Notes the rows with gaps in their inputs, and leaves them out if the coding says so.
NumericTable numeric_table(Table table, const Description& description, std::span<const std::size_t> leveled,
                           std::optional<Interval> levels, Notes& notes);

// Refuses a feature without a value in one of the usable rows.
std::vector<Series> checked_features(const NumericTable& numeric, const Coding& coding);

// [row of the table]; empty without classes.
std::span<const double> classes_of_rows(const NumericTable& numeric, const Coding& coding);

struct Split : Holdout {
  std::optional<double> share;  // that was held out for testing
};

Split split_rows(const NumericTable& numeric, const Coding& coding, const DataSettings& settings,
                 bool has_test_table, Notes& notes);

// Refuses a number that is too large for a float.
Patterns patterns_of(const NumericTable& numeric, const Rows& rows, const Coding& coding,
                     const Demands& demands);

bool is_truth_table(const NumericTable& numeric, const Coding& coding);

}  // namespace mlpviz
