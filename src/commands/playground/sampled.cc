#include "commands/playground/sampled.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace mlpviz {
namespace {

std::size_t nodes_on_a_side(const Sampled& sampled) { return sampled.ranges.size() == 1 ? 513 : 49; }

struct GridPlace {
  std::size_t node = 0;
  double onward = 0;  // the share of the way to the next node
};

GridPlace grid_place(double value, Interval range, std::size_t side) {
  const double place = (value - range.low) / range.length() * static_cast<double>(side - 1);
  const double node = place > 0 ? std::min(std::floor(place), static_cast<double>(side - 2)) : 0;
  return {static_cast<std::size_t>(node), place - node};
}

}  // namespace

InputPoints Sampled::nodes() const {
  const std::size_t side = nodes_on_a_side(*this);
  InputPoints points(ranges.size());
  for (std::size_t node = 0; node < (ranges.size() == 1 ? side : side * side); ++node) {
    for (std::size_t input = 0; input < ranges.size(); ++input) {
      const auto steps = static_cast<double>(input == 0 ? node % side : node / side);
      points[input].push_back(ranges[input].low +
                              ranges[input].length() * steps / static_cast<double>(side - 1));
    }
  }
  return points;
}

void Sampled::add(const std::vector<double>& at_nodes) {
  // A picture of a plane needs three digits, and the others would not compress.
  const std::uint32_t dropped = ranges.size() == 1 ? 0 : 0x1fff;
  std::vector<float>& grid = values.emplace_back();
  for (const double value : at_nodes)
    grid.push_back(std::bit_cast<float>(
        (std::bit_cast<std::uint32_t>(static_cast<float>(value)) + dropped / 2) & ~dropped));
}

std::vector<double> Sampled::at(std::size_t formula, const InputPoints& points) const {
  const std::size_t side = nodes_on_a_side(*this);
  const std::vector<float>& grid = values.at(formula);
  std::vector<double> found(points.at(0).size());
  for (std::size_t k = 0; k < found.size(); ++k) {
    const GridPlace x = grid_place(points[0][k], ranges[0], side);
    const auto in_row = [&](std::size_t row) {
      return std::lerp(double{grid[row * side + x.node]}, double{grid[row * side + x.node + 1]}, x.onward);
    };
    const GridPlace y = ranges.size() == 1 ? GridPlace() : grid_place(points[1][k], ranges[1], side);
    found[k] = y.onward == 0 ? in_row(y.node) : std::lerp(in_row(y.node), in_row(y.node + 1), y.onward);
  }
  return found;
}

}  // namespace mlpviz
