#include "core/scene/contours.h"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <functional>
#include <limits>

#include "core/base/random.h"
#include "core/scene/geometry.h"

namespace mlpviz {
namespace {

Field field_of(std::size_t size, const std::function<double(Point)>& function) {
  Field field{{0, 0, 400, 400}, size, size};
  for (const Point node : field.nodes()) field.values.push_back(static_cast<float>(function(node)));
  return field;
}

bool inside_by_even_odd(const std::vector<Polyline>& outlines, Point point) {
  bool inside = false;
  for (const Polyline& outline : outlines) {
    for (std::size_t index = 1; index < outline.size(); ++index) {
      const Point a = outline[index - 1];
      const Point b = outline[index];
      if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
        inside = !inside;
    }
  }
  return inside;
}

// No value is near zero, so no contour of that level passes near a node.
Field random_field(std::uint64_t seed) {
  Random random(seed, Stream::weights);
  Field field{{30, 50, 600, 400}, 2 + random.below(7), 2 + random.below(7)};
  for (std::size_t node = 0; node < field.columns * field.rows; ++node)
    field.values.push_back(static_cast<float>(random.uniform(0.2, 1) * (random.below(2) == 0 ? -1 : 1)));
  return field;
}

}  // namespace

TEST_CASE("the contour of a cone is a closed circle") {
  const Point center{190, 210};
  const auto lines = contour_lines(field_of(61, [&](Point point) { return length(point - center); }), 120);
  REQUIRE(lines.size() == 1);
  CHECK(lines[0].front() == lines[0].back());
  double circumference = 0;
  for (std::size_t index = 1; index < lines[0].size(); ++index) {
    CHECK(length(lines[0][index] - center) == doctest::Approx(120).epsilon(0.001));
    circumference += length(lines[0][index] - lines[0][index - 1]);
  }
  CHECK(circumference == doctest::Approx(753.98).epsilon(0.002));
}

TEST_CASE("a slope has one straight contour, and a flat field none") {
  const auto lines = contour_lines(field_of(30, [](Point point) { return point.x; }), 100);
  REQUIRE(lines.size() == 1);
  REQUIRE(lines[0].size() == 2);
  CHECK(lines[0][0].x == doctest::Approx(100));
  CHECK(std::abs(lines[0][1].y - lines[0][0].y) == doctest::Approx(400));
  CHECK(contour_lines(field_of(5, [](Point) { return 1; }), 1).empty());
}

TEST_CASE("a saddle's middle goes with the mean of its corners") {
  const Field saddle{{0, 0, 100, 100}, 2, 2, {1, 0, 0, 1}};
  CHECK(inside_by_even_odd(region_above(saddle, 0.4), {50, 50}));
  CHECK_FALSE(inside_by_even_odd(region_above(saddle, 0.6), {50, 50}));
}

TEST_CASE("values that are not finite leave every outline finite") {
  constexpr float kHuge = std::numeric_limits<float>::infinity();
  const Field field{{0, 0, 100, 100}, 3, 2, {kHuge, -kHuge, 1, std::nanf(""), 1, -1}};
  const auto outlines = region_above(field, 0);
  REQUIRE_FALSE(outlines.empty());
  for (const Polyline& outline : outlines)
    for (const Point point : outline) CHECK(contains(field.rect, point));
}

TEST_CASE("a region holds exactly the nodes above its level") {
  CHECK(rc::check([](std::uint64_t seed) {
    const Field field = random_field(seed);
    const auto outlines = region_above(field, 0);
    const std::vector<Point> nodes = field.nodes();
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      const Point just_within = between(nodes[node], field.rect.center(), 1e-3);
      RC_ASSERT(inside_by_even_odd(outlines, just_within) == (field.values[node] > 0));
    }
  }));
}

TEST_CASE("a contour closes or runs from edge to edge") {
  CHECK(rc::check([](std::uint64_t seed) {
    const Field field = random_field(seed);
    const Rect within = inset(field.rect, 1e-6);
    for (const Polyline& line : contour_lines(field, 0))
      RC_ASSERT(line.front() == line.back() ||
                !(contains(within, line.front()) || contains(within, line.back())));
  }));
}

TEST_CASE("bands start with the lowest one that shows") {
  const std::vector<Color> colors{{0}, {1}, {2}, {3}};
  Shapes shapes;
  draw_bands(shapes, field_of(9, [](Point point) { return point.x; }), {-50, 100, 500}, colors);
  REQUIRE(shapes.size() == 2);
  CHECK(std::get<Box>(shapes[0]).fill == colors[1]);
  CHECK(std::get<Path>(shapes[1]).fill == colors[2]);
  CHECK(inside_by_even_odd(std::get<Path>(shapes[1]).lines, {101, 200}));
  CHECK_FALSE(inside_by_even_odd(std::get<Path>(shapes[1]).lines, {99, 200}));
}

}  // namespace mlpviz
