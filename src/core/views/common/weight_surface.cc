#include "core/views/common/weight_surface.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/scene/axis.h"
#include "core/scene/geometry.h"

namespace mlpviz {
namespace {

void add_multiple(Direction& sum, double factor, const Direction& term) {
  for (std::size_t index = 0; index < sum.size(); ++index) sum[index] += factor * term[index];
}

// Solves `matrix` X = `rows` in place, by Gauss and Jordan. The matrix is positive definite, so it needs no
// pivoting.
void solve(std::vector<Direction> matrix, std::vector<Direction>& rows) {
  for (std::size_t pivot = 0; pivot < matrix.size(); ++pivot) {
    for (std::size_t row = 0; row < matrix.size(); ++row) {
      const double factor = row == pivot ? 0 : -matrix[row][pivot] / matrix[pivot][pivot];
      add_multiple(matrix[row], factor, matrix[pivot]);
      add_multiple(rows[row], factor, rows[pivot]);
    }
  }
  for (std::size_t row = 0; row < matrix.size(); ++row)
    for (double& value : rows[row]) value /= matrix[row][row];
}

}  // namespace

WeightSurface::WeightSurface(std::span<const float> held, std::size_t across, std::size_t up)
    : plane_{{held.begin(), held.end()}, {Direction(held.size()), Direction(held.size())}} {
  plane_.origin[across] = plane_.origin[up] = 0;
  plane_.axes[0][across] = plane_.axes[1][up] = 1;
}

WeightSurface::WeightSurface(const Matrix& weights) : plane_(principal_plane(weights)) {
  // The last row is a start, and the paths run from the upper left.
  const Point start = plane_.of(weights.row(weights.rows - 1));
  for (double& value : plane_.axes[0]) value *= start.x > 0 ? -1 : 1;
  for (double& value : plane_.axes[1]) value *= start.y < 0 ? -1 : 1;

  std::vector<Point> places;
  Extent across;
  Extent up;
  for (std::size_t row = 0; row < weights.rows; ++row) {
    places.push_back(plane_.of(weights.row(row)));
    across.include(places.back().x);
    up.include(places.back().y);
  }
  reach_ = {0.35 * (across.high - across.low),
            0.35 * std::max(up.high - up.low, 0.3 * (across.high - across.low))};
  if (!(reach_.x > 0) || !std::isfinite(reach_.x)) return;

  constexpr double kMostLikeness = 0.985;
  for (std::size_t row = 0; row < weights.rows; ++row) {
    const Point place = places[row];
    if (std::ranges::any_of(anchors_, [&](Point anchor) { return likeness(anchor, place) > kMostLikeness; }))
      continue;
    anchors_.push_back(place);
    Direction& lift = bumps_.emplace_back(weights.row(row).begin(), weights.row(row).end());
    add_multiple(lift, -1, plane_.origin);
    add_multiple(lift, -place.x, plane_.axes[0]);
    add_multiple(lift, -place.y, plane_.axes[1]);
  }
  std::vector<Direction> likenesses;
  for (const Point anchor : anchors_) {
    likenesses.emplace_back();
    for (const Point other : anchors_) likenesses.back().push_back(likeness(anchor, other));
  }
  solve(std::move(likenesses), bumps_);
}

// Matérn's function of order 3/2.
double WeightSurface::likeness(Point a, Point b) const {
  const double distance = std::numbers::sqrt3 * length({(a.x - b.x) / reach_.x, (a.y - b.y) / reach_.y});
  return (1 + distance) * std::exp(-distance);
}

std::vector<float> WeightSurface::weights_at(Point place) const {
  Direction weights = plane_.origin;
  add_multiple(weights, place.x, plane_.axes[0]);
  add_multiple(weights, place.y, plane_.axes[1]);
  for (std::size_t anchor = 0; anchor < anchors_.size(); ++anchor)
    add_multiple(weights, likeness(anchors_[anchor], place), bumps_[anchor]);
  return {weights.begin(), weights.end()};
}

}  // namespace mlpviz
