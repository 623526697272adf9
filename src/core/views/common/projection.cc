#include "core/views/common/projection.h"

#include <cmath>
#include <numeric>

#include "core/base/random.h"

namespace mlpviz {
namespace {

constexpr int kPowerIterations = 40;

double along(std::span<const float> point, const Direction& origin, const Direction& axis) {
  double sum = 0;
  for (std::size_t index = 0; index < point.size(); ++index)
    sum += (point[index] - origin[index]) * axis[index];
  return sum;
}

// Takes out the part along `other`, and scales the rest to length 1.
void orthonormalize(Direction& axis, const Direction& other) {
  const auto size = [&] {
    return std::sqrt(std::inner_product(axis.begin(), axis.end(), axis.begin(), 0.0));
  };
  const double before = size();
  const double shared = std::inner_product(other.begin(), other.end(), axis.begin(), 0.0);
  for (std::size_t index = 0; index < other.size(); ++index) axis[index] -= shared * other[index];
  const double after = size();
  for (double& value : axis) value = after > 1e-10 * before ? value / after : 0;
}

Direction main_direction(const Matrix& points, const Direction& origin, const Direction& other) {
  Random random(1, Stream::projection, other.size());
  Direction axis(points.columns);
  for (double& value : axis) value = random.uniform(-1, 1);
  for (int iteration = 0; iteration < kPowerIterations; ++iteration) {
    Direction next(axis.size());
    for (std::size_t row = 0; row < points.rows; ++row) {
      const double reach = along(points.row(row), origin, axis);
      for (std::size_t index = 0; index < next.size(); ++index)
        next[index] += reach * (points.at(row, index) - origin[index]);
    }
    orthonormalize(next, other);
    axis = std::move(next);
  }
  return axis;
}

}  // namespace

Point Projection::of(std::span<const float> point) const {
  return {along(point, origin, axes[0]), along(point, origin, axes[1])};
}

Projection principal_plane(const Matrix& points, Direction first_axis) {
  Projection plane{Direction(points.columns), {}};
  for (std::size_t row = 0; row < points.rows; ++row)
    for (std::size_t index = 0; index < points.columns; ++index)
      plane.origin[index] += points.at(row, index) / static_cast<double>(points.rows);
  orthonormalize(first_axis, {});
  plane.axes[0] = first_axis.empty() ? main_direction(points, plane.origin, {}) : std::move(first_axis);
  plane.axes[1] = main_direction(points, plane.origin, plane.axes[0]);

  double total = 0;
  double held = 0;
  for (std::size_t row = 0; row < points.rows; ++row) {
    const Point place = plane.of(points.row(row));
    held += place.x * place.x + place.y * place.y;
    for (std::size_t index = 0; index < points.columns; ++index)
      total += std::pow(points.at(row, index) - plane.origin[index], 2);
  }
  if (held < total) plane.share = held / total;
  return plane;
}

}  // namespace mlpviz
