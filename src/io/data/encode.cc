#include "io/data/encode.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "io/data/formula.h"
#include "io/data/matching.h"
#include "io/data/profile.h"
#include "io/table/cells.h"

namespace mlpviz {
namespace {

Series take_series(const Table& table, TableColumn& column, const std::vector<std::string>& categories) {
  if (!categories.empty()) return category_places(column, categories);
  require_numbers(table, column);
  return std::move(column.numbers);
}

void check_classes(const Table& table, const TableColumn& column, const Series& places, const Coding& coding,
                   const Rows& rows) {
  for (const std::size_t row : rows) {
    if (std::isnan(places[row]))
      refuse("{}, column {}: the network has no class {}.{}", table.place(row), quoted_cell(column.name),
             quoted_cell(column.text(row)), suggestion(column.text(row), coding.classes));
  }
}

std::size_t neuron_count(const Column& column) { return std::max<std::size_t>(1, column.categories.size()); }

// Formulas know the inputs by name, and also as x1, x2, ..., with x and y for the first two.
Series evaluate_on_inputs(std::string_view formula, const Coding& coding, const std::vector<Series>& inputs) {
  std::vector<std::string> names;
  std::vector<std::size_t> sources;  // places among the inputs
  for (std::size_t k = 0; k < inputs.size(); ++k) {
    if (!coding.inputs[k].categories.empty()) continue;
    names.push_back(formula_name(coding.inputs[k].name));
    sources.push_back(k);
  }
  const auto add_alias = [&](const std::string& alias, std::size_t k) {
    if (!mentions(formula, alias)) return;
    names.push_back(alias);
    sources.push_back(sources[k]);
  };
  const std::size_t numeric = sources.size();
  for (std::size_t k = 0; k < numeric; ++k) {
    if (k < 2) add_alias(k == 0 ? "x" : "y", k);
    add_alias(fmt::format("x{}", k + 1), k);
  }
  Formula evaluate(formula, names);
  std::vector<double> arguments(names.size());
  Series results(inputs.front().size());
  for (std::size_t row = 0; row < results.size(); ++row) {
    for (const std::size_t k : evaluate.used())
      arguments[k] = coding.inputs[sources[k]].filled(inputs[sources[k]][row]);
    results[row] = evaluate(arguments);
  }
  return results;
}

// Text columns are left without a value.
std::vector<Series> series_of_points(const Coding& coding, const InputPoints& points) {
  std::vector<Series> inputs;
  std::size_t next = 0;
  inputs.reserve(coding.inputs.size());
  for (const Column& column : coding.inputs)
    inputs.push_back(column.categories.empty() ? points.at(next++) : Series(points.at(0).size(), kNoNumber));
  return inputs;
}

}  // namespace

ColumnValues take_values(Table& table, const ColumnChoice& choice, const Coding& coding, const Rows& rows) {
  ColumnValues values;
  for (std::size_t k = 0; k < choice.inputs.size(); ++k) {
    TableColumn& column = table.columns[choice.inputs[k]];
    const Names& categories = coding.inputs[k].categories;
    values.originals.push_back(categories.empty() && !column.sentinel ? column.original : nullptr);
    values.inputs.push_back(take_series(table, column, categories));
  }
  for (const std::size_t place : choice.targets) {
    values.targets.push_back(take_series(table, table.columns[place], coding.classes));
    if (!coding.classes.empty())
      check_classes(table, table.columns[place], values.targets.back(), coding, rows);
  }
  return values;
}

std::vector<Series> features_of(const Coding& coding, const std::vector<Series>& inputs) {
  check_cell_count(inputs.front().size(), coding.features.size());
  std::vector<Series> features;
  features.reserve(coding.features.size());
  for (const Column& feature : coding.features)
    features.push_back(
        with_context("--features", [&] { return evaluate_on_inputs(feature.name, coding, inputs); }));
  return features;
}

Matrix encode_inputs(const Coding& coding, const ColumnValues& values, const Rows& rows,
                     std::size_t threads) {
  constexpr std::size_t kBlockRows = 128;
  std::size_t width = coding.features.size();
  for (const Column& column : coding.inputs) width += neuron_count(column);
  check_cell_count(rows.size(), width);
  Matrix inputs = Matrix::zeros(rows.size(), width);
  parallel_for((rows.size() + kBlockRows - 1) / kBlockRows, threads, [&](std::size_t block) {
    const std::size_t end = std::min(rows.size(), (block + 1) * kBlockRows);
    std::size_t neuron = 0;
    const auto encode = [&](const Column& column, const auto& series) {
      for (std::size_t pattern = block * kBlockRows; pattern < end; ++pattern) {
        const auto value = static_cast<double>(series[rows[pattern]]);
        if (column.categories.empty()) {
          inputs.at(pattern, neuron) = static_cast<float>(column.scaling.to_network(column.filled(value)));
        } else if (std::isnan(value)) {
          const std::size_t count = column.categories.size();
          std::fill_n(&inputs.at(pattern, neuron), count, 1 / static_cast<float>(count));
        } else {
          inputs.at(pattern, neuron + static_cast<std::size_t>(value)) = 1;
        }
      }
      neuron += neuron_count(column);
    };
    for (std::size_t k = 0; k < coding.inputs.size(); ++k) {
      if (values.originals.empty() || values.originals[k] == nullptr)
        encode(coding.inputs[k], values.inputs[k]);
      else
        std::visit([&](auto cells) { encode(coding.inputs[k], cells); }, *values.originals[k]);
    }
    for (std::size_t k = 0; k < coding.features.size(); ++k) encode(coding.features[k], values.features[k]);
  });
  return inputs;
}

Matrix encode_targets(const Coding& coding, const ColumnValues& values, const Rows& rows,
                      bool output_for_each_class) {
  const bool one_hot = coding.classes.size() > 2 || (output_for_each_class && !coding.classes.empty());
  const std::size_t width = one_hot ? coding.classes.size() : coding.targets.size();
  check_cell_count(rows.size(), width);
  Matrix targets = Matrix::zeros(rows.size(), width);
  for (std::size_t pattern = 0; pattern < rows.size(); ++pattern) {
    for (std::size_t k = 0; k < width; ++k) {
      const double value = values.targets[one_hot ? 0 : k][rows[pattern]];
      const bool is_yes = one_hot ? value == static_cast<double>(k) : value != 0;
      const double level = is_yes ? coding.target_levels.high : coding.target_levels.low;
      targets.at(pattern, k) = static_cast<float>(
          coding.task == Task::classify ? level : coding.targets[k].scaling.to_network(value));
    }
  }
  return targets;
}

Matrix network_inputs(const Coding& coding, const InputPoints& points) {
  ColumnValues values{series_of_points(coding, points), {}, {}};
  values.features = features_of(coding, values.inputs);
  Matrix inputs = encode_inputs(coding, values, all_rows(points.at(0).size()), 1);
  // A picture reaches past the data, where a feature such as log(x) may have no value.
  std::ranges::replace_if(inputs.values, [](float value) { return !std::isfinite(value); }, 0.0F);
  return inputs;
}

std::vector<double> formula_values(const std::string& formula, const Coding& coding,
                                   const InputPoints& points) {
  return evaluate_on_inputs(formula, coding, series_of_points(coding, points));
}

std::vector<double> boundary_sides(const std::string& condition, const Coding& coding,
                                   const InputPoints& points) {
  const std::string margin = margin_of_comparison(condition).value_or("(" + condition + ") - 0.5");
  Series sides = formula_values(margin, coding, points);
  std::ranges::replace_if(sides, [](double side) { return !std::isfinite(side); }, -1.0);
  return sides;
}

}  // namespace mlpviz
