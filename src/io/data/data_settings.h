// What can be chosen about a run's patterns: their source, columns, split and scaling.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/files/csv.h"
#include "mlpviz/dataset.h"

namespace mlpviz {

struct ColumnSpec {
  std::string name;
  std::optional<std::string> formula;

  bool has_formula() const { return formula.has_value(); }
  bool operator==(const ColumnSpec&) const = default;
};

enum class Scale { none, standard, minmax, automatic };
inline Names names_of(Scale) { return {"none", "standard", "minmax", "auto"}; }

inline constexpr std::size_t kAllRows = std::numeric_limits<std::size_t>::max();

// The rows of a table that are trained and tested on, from 1. Those of `test` are the test data's, if any.
struct RowSplit {
  std::vector<std::size_t> train;
  std::vector<std::size_t> test;

  bool operator==(const RowSplit&) const = default;
};

// Without any, the classes count as they come.
struct ClassWeights {
  bool balanced = false;
  std::vector<float> given = {};

  bool operator==(const ClassWeights&) const = default;
};

// The path of a table that has no file.
inline constexpr std::string_view kInMemory = "(in memory)";

// What is left empty is decided by the data.
struct DataSettings {
  std::vector<ColumnSpec> columns;
  std::vector<std::vector<Cell>> rows;
  std::optional<std::filesystem::path> data;
  std::optional<std::filesystem::path> test_data;
  std::optional<std::string> formula;
  std::vector<std::string> inputs;
  std::vector<std::string> target;
  std::vector<std::string> features;
  std::optional<Task> task;
  bool autoencode = false;
  Names class_names;
  ClassWeights class_weights;
  std::map<std::string, double> parameters;
  std::size_t points = 200;
  std::size_t test_points = 0;
  std::optional<double> test_split;
  std::optional<RowSplit> split;
  double validation_split = 0;
  std::size_t train_rows = kAllRows;
  Gaps gaps = Gaps::fill;
  std::optional<bool> ignore_case;
  std::optional<Scale> scale;
  std::optional<Interval> levels;
  std::optional<Interval> target_levels;
  TableFormat format;
  std::uint64_t data_seed = 1;

  // Formulas always give a number, and a problem's rows write a gap as text.
  bool can_have_gaps() const {
    const auto is_text = [](const Cell& cell) { return std::holds_alternative<std::string>(cell); };
    return data || test_data ||
           std::ranges::any_of(rows, [&](const auto& row) { return std::ranges::any_of(row, is_text); });
  }

  // End to end, to search for a name.
  std::string all_formulas() const {
    std::string text = formula.value_or("");
    for (const std::string& feature : features) text += " " + feature;
    for (const ColumnSpec& column : columns) text += " " + column.formula.value_or("");
    return text;
  }

  bool operator==(const DataSettings&) const = default;
};

}  // namespace mlpviz
