#include "io/data/coder.h"

#include <algorithm>

#include "core/model/formula_text.h"
#include "io/data/encode.h"

namespace mlpviz {
namespace {

// Text columns are left without a value.
std::vector<Series> series_of_points(const Coding& coding, const Matrix& points) {
  std::vector<Series> inputs;
  std::size_t next = 0;
  for (const Column& column : coding.inputs) {
    Series& series = inputs.emplace_back(points.rows, kNoNumber);
    if (!column.categories.empty()) continue;
    for (std::size_t row = 0; row < points.rows; ++row) series[row] = points.at(row, next);
    ++next;
  }
  return inputs;
}

}  // namespace

Matrix network_inputs(const Coding& coding, const Matrix& points) {
  ColumnValues values{series_of_points(coding, points), {}, {}};
  compute_features(coding, values);
  Matrix inputs = encode_inputs(coding, values, all_rows(points.rows), 1);
  // A picture reaches past the data, where a feature such as log(x) may have no value.
  std::ranges::replace_if(
      inputs.values, [](float value) { return !std::isfinite(value); }, 0.0F);
  return inputs;
}

std::vector<double> boundary_sides(const std::string& condition, const Coding& coding, const Matrix& points) {
  const std::string margin = margin_of_comparison(condition).value_or("(" + condition + ") - 0.5");
  Series sides = evaluate_on_inputs(margin, coding, series_of_points(coding, points));
  std::ranges::replace_if(
      sides, [](double side) { return !std::isfinite(side); }, -1.0);
  return sides;
}

}  // namespace mlpviz
