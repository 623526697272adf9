// A matrix of floats, stored row by row.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace mlpviz {

struct Matrix {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<float> values;  // [row][column]

  static Matrix zeros(std::size_t rows, std::size_t columns) {
    return {rows, columns, std::vector<float>(rows * columns)};
  }

  // As with a vector, indices are not checked.
  float& at(std::size_t row, std::size_t column) { return values[row * columns + column]; }
  float at(std::size_t row, std::size_t column) const { return values[row * columns + column]; }
  std::span<float> row(std::size_t index) { return {values.data() + index * columns, columns}; }
  std::span<const float> row(std::size_t index) const { return {values.data() + index * columns, columns}; }

  std::vector<float> column(std::size_t index) const {
    std::vector<float> own(rows);
    for (std::size_t row = 0; row < rows; ++row) own[row] = at(row, index);
    return own;
  }

  Matrix subset(std::span<const std::size_t> chosen_rows) const {
    Matrix chosen{chosen_rows.size(), columns, {}};
    chosen.values.reserve(chosen.rows * columns);
    for (const std::size_t index : chosen_rows)
      chosen.values.insert(chosen.values.end(), row(index).begin(), row(index).end());
    return chosen;
  }

  bool operator==(const Matrix&) const = default;
};

// matrix_of({{0, 1}, {1, 0}}). Refuses rows of different lengths.
Matrix matrix_of(const std::vector<std::vector<float>>& rows);

inline bool all_finite(std::span<const float> values) {
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

// The first of equal values counts as the largest.
inline std::size_t largest_place(std::span<const float> values) {
  return static_cast<std::size_t>(std::ranges::max_element(values) - values.begin());
}

// All indices below `count`, or `most` of them at even distances.
inline std::vector<std::size_t> evenly_spaced(std::size_t count, std::size_t most) {
  std::vector<std::size_t> indices(std::min(count, most));
  for (std::size_t k = 0; k < indices.size(); ++k) indices[k] = k * count / indices.size();
  return indices;
}

}  // namespace mlpviz
