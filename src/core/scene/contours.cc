#include "core/scene/contours.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "core/scene/geometry.h"

namespace mlpviz {
namespace {

// Marching squares. The grid gets a rim of nodes below every level, so that lines may close along its edge.
// Nodes are numbered row by row, rim included. Edge 2n leads right from node n, and edge 2n + 1 down.
class ContourTracer {
 public:
  ContourTracer(const Field& field, double level)
      : field_(field), level_(level), stride_(field.columns + 2), above_(stride_ * (field.rows + 2)) {
    const auto nearest = static_cast<float>(level);
    const float least = nearest < level ? std::nextafter(nearest, HUGE_VALF) : nearest;
    const std::size_t columns = field.columns;
    for (std::size_t row = 0; row < field.rows; ++row) {
      const float* const values = &field.values[row * columns];
      std::uint8_t* const above = &above_[(row + 1) * stride_ + 1];
#pragma omp simd
      for (std::size_t column = 0; column < columns; ++column)
        above[column] = values[column] >= least ? 1 : 0;
    }
  }

  std::vector<Polyline> trace(bool along_rim) {
    const std::size_t skipped = along_rim ? 0 : 1;
    for (std::size_t row = skipped; row + skipped <= field_.rows; ++row) {
      const std::size_t end = row * stride_ + field_.columns + 1 - skipped;
      for (std::size_t node = row * stride_ + skipped; node < end; ++node) {
        while (node + kAtOnce < end && are_alike_from(node)) node += kAtOnce;
        const int corners =
            above_[node] + above_[node + 1] + above_[node + stride_] + above_[node + stride_ + 1];
        if (corners % 4 != 0) link_cell(node);
      }
    }
    std::ranges::sort(links_, {}, &Link::from);
    for (Link& link : links_) {
      const auto next = std::ranges::lower_bound(links_, link.to, {}, &Link::from);
      if (next != links_.end() && next->from == link.to) (link.next = &*next)->is_start = false;
    }
    std::vector<Polyline> lines;
    for (const bool closed : {false, true}) {
      for (Link& link : links_) {
        if (!link.is_traced && (closed || link.is_start)) lines.push_back(follow(link));
      }
    }
    return lines;
  }

 private:
  // From a crossed edge to the next along its line.
  struct Link {
    std::size_t from;
    std::size_t to;
    Link* next = nullptr;
    bool is_start = true;
    bool is_traced = false;
  };

  // Most cells are far from any line.
  static constexpr std::size_t kAtOnce = 8;
  bool are_alike_from(std::size_t node) const {
    const auto like = [&](std::size_t other) {
      return std::memcmp(&above_[node], &above_[other], kAtOnce) == 0;
    };
    return like(node + 1) && like(node + stride_) && like(node + stride_ + 1);
  }

  // Going clockwise, a line starts at each side that rises above the level and ends at one that falls.
  void link_cell(std::size_t node) {
    const std::array corners{node, node + 1, node + stride_ + 1, node + stride_};
    const std::array sides{2 * node, 2 * (node + 1) + 1, 2 * (node + stride_), 2 * node + 1};
    const auto is_above = [&](std::size_t corner) { return above_[corners[corner % 4]] != 0; };
    const bool saddle = is_above(0) == is_above(2) && is_above(1) == is_above(3);
    const bool joined =
        saddle && value(corners[0]) + value(corners[1]) + value(corners[2]) + value(corners[3]) >= 4 * level_;
    for (std::size_t side = 0; side < 4; ++side) {
      if (is_above(side) || !is_above(side + 1)) continue;
      std::size_t end = side + (joined ? 3 : 1);
      while (is_above(end + 1)) ++end;
      links_.push_back({sides[side], sides[end % 4]});
    }
  }

  Polyline follow(Link& first) {
    Polyline line{crossing(first.from)};
    for (Link* link = &first; link != nullptr && !link->is_traced; link = link->next) {
      link->is_traced = true;
      line.push_back(crossing(link->to));
    }
    return thinned(line);
  }

  Point crossing(std::size_t edge) const {
    const std::size_t from = edge / 2;
    const std::size_t to = from + (edge % 2 == 0 ? 1 : stride_);
    const double share = (level_ - value(from)) / (value(to) - value(from));
    return between(field_.node(column_of(from), row_of(from)), field_.node(column_of(to), row_of(to)),
                   std::isfinite(share) ? share : 0.5);
  }

  // A node of the rim lies on its neighbour in the field.
  std::size_t column_of(std::size_t node) const {
    return std::clamp<std::size_t>(node % stride_, 1, field_.columns) - 1;
  }
  std::size_t row_of(std::size_t node) const {
    return std::clamp<std::size_t>(node / stride_, 1, field_.rows) - 1;
  }
  double value(std::size_t node) const {
    return field_.values[row_of(node) * field_.columns + column_of(node)];
  }

  const Field& field_;
  double level_;
  std::size_t stride_;
  std::vector<std::uint8_t> above_;
  std::vector<Link> links_;
};

}  // namespace

Point Field::node(std::size_t column, std::size_t row) const {
  return {rect.x + rect.width * static_cast<double>(column) / static_cast<double>(columns - 1),
          rect.y + rect.height * static_cast<double>(row) / static_cast<double>(rows - 1)};
}

std::vector<Point> Field::nodes() const {
  std::vector<Point> all;
  all.reserve(columns * rows);
  for (std::size_t row = 0; row < rows; ++row)
    for (std::size_t column = 0; column < columns; ++column) all.push_back(node(column, row));
  return all;
}

std::vector<Polyline> contour_lines(const Field& field, double level) {
  return ContourTracer(field, level).trace(false);
}

std::vector<Polyline> region_above(const Field& field, double level) {
  return ContourTracer(field, level).trace(true);
}

// Each band is painted over the one below it, because abutting outlines would leave a pale seam.
void draw_bands(Shapes& shapes, const Field& field, const std::vector<double>& levels,
                const std::vector<Color>& colors) {
  const auto extremes = std::ranges::minmax_element(field.values);
  auto band = static_cast<std::size_t>(std::ranges::upper_bound(levels, *extremes.min) - levels.begin());
  shapes.emplace_back(Box{.rect = field.rect, .fill = colors[band]});
  for (; band < levels.size() && levels[band] <= *extremes.max; ++band)
    shapes.emplace_back(
        Path{.lines = region_above(field, levels[band]), .fill = colors[band + 1], .closed = true});
}

}  // namespace mlpviz
