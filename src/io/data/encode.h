// From a table's cells, or a picture's points, to the numbers that a network takes.
#pragma once

#include <vector>

#include "io/data/selection.h"
#include "mlpviz/dataset.h"

namespace mlpviz {

using Series = std::vector<double>;  // [row]

// A coding's columns as numbers in the user's units. A category or a class is its place in the coding's list,
// and what is missing or unknown is kNoNumber.
struct ColumnValues {
  std::vector<Series> inputs;
  std::vector<Series> features;
  std::vector<Series> targets;
  // [input], or empty: the same numbers in the caller's memory, where they are. Encoding reads those.
  std::vector<const Numbers*> originals = {};

  void free_copies() {
    for (std::size_t k = 0; k < originals.size(); ++k) {
      if (originals[k] != nullptr) inputs[k] = Series();
    }
  }
};

// Moves the numbers out of the table. Refuses words in place of numbers, and unknown classes in the `rows`.
ColumnValues take_values(Table& table, const ColumnChoice& choice, const Coding& coding, const Rows& rows);

std::vector<Series> features_of(const Coding& coding, const std::vector<Series>& inputs);

// A missing number is its column's median, and a missing or unknown category counts equally as each of them.
// Unchecked: a number that overflows, or has no median, is not finite.
Matrix encode_inputs(const Coding& coding, const ColumnValues& values, const Rows& rows, std::size_t threads);

// Two classes share one output unless `output_for_each_class`.
Matrix encode_targets(const Coding& coding, const ColumnValues& values, const Rows& rows,
                      bool output_for_each_class);

// Scaled, and with the features added. May be called from any thread.
Matrix network_inputs(const Coding& coding, const InputPoints& points);

// A formula in the input columns, at each point.
std::vector<double> formula_values(const std::string& formula, const Coding& coding,
                                   const InputPoints& points);

// For each point, a number that is positive where the formula `condition` is true and negative where it is
// false. It passes smoothly through zero where the formula is one comparison.
std::vector<double> boundary_sides(const std::string& condition, const Coding& coding,
                                   const InputPoints& points);

}  // namespace mlpviz
