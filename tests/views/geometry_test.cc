#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "core/scene/geometry.h"
#include "core/scene/theme.h"
#include "core/views/common/curves.h"
#include "core/views/common/projection.h"
#include "support/made_up.h"
#include "views/sample_run.h"

namespace mlpviz::testing {
namespace {

using doctest::Approx;
using testing::through;

std::vector<double> through(const Layer& layer, Point point) {
  return testing::through({&layer, 1}, {point.x, point.y});
}

// The moving lines of one colour, in the chart's values. Arrows, which are thinner, do not count.
std::vector<Polyline> lines_in(const Picture& picture, Color color, double least_width = 0) {
  std::vector<Polyline> lines;
  for (const Path& path : all_of_kind<Path>(picture.moving))
    if (path.stroke && path.stroke->color == color && path.stroke->width >= least_width)
      lines.insert(lines.end(), path.lines.begin(), path.lines.end());
  for (Polyline& line : lines)
    for (Point& point : line) point = read_off(picture, point);
  return lines;
}

std::vector<Circles> circles_in(const Picture& picture, Color color) {
  std::vector<Circles> found = all_of_kind<Circles>(picture.moving);
  std::erase_if(found, [&](const Circles& circles) {
    return (circles.stroke ? circles.stroke->color : circles.fill.value_or(Color{})) != color;
  });
  return found;
}

const Network kXorSolver{{layer_of({{5, 4}, {3, 3}}, {-2, -4.5F}), layer_of({{7, -8}}, {-3})}};

}  // namespace

TEST_CASE("input: a neuron gives 0.5 on its line, tenths on its contours, and more along its arrow") {
  const SampleRun run = sample_run(with_weights(xor_settings(), kXorSolver));
  const Picture picture = run.frame(run.last(), {"input"});
  const Theme& theme = light_theme();
  for (std::size_t neuron = 0; neuron < 2; ++neuron) {
    const auto output = [&](Point point) { return through(kXorSolver.layers[0], point)[neuron]; };
    const auto line_and_arrow = lines_in(picture, theme.neuron(neuron));
    REQUIRE(line_and_arrow.size() == 2);
    for (const Point end : line_and_arrow[0]) CHECK(output(end) == Approx(0.5));
    CHECK(output(line_and_arrow[1].back()) > 0.51);
    const auto contours = lines_in(picture, theme.tint(theme.neuron(neuron), 0.3));
    const std::vector tenths{0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9};
    REQUIRE(contours.size() == tenths.size());
    for (std::size_t index = 0; index < tenths.size(); ++index)
      for (const Point end : contours[index]) CHECK(output(end) == Approx(tenths[index]));
  }
}

TEST_CASE("input: a vertical line is drawn, and a neuron without weights has none") {
  const SampleRun run = sample_run(
      with_weights(xor_settings(), {{layer_of({{4, 0}, {0, 0}}, {-1, 0}), layer_of({{1, 1}}, {0})}}));
  const Picture picture = run.frame(run.last(), {"input"});
  const Polyline line = lines_in(picture, light_theme().neuron(0)).at(0);
  CHECK(line.front().x == Approx(0.25));
  CHECK(line.back().x == Approx(0.25));
  CHECK(lines_in(picture, light_theme().neuron(1)).empty());
}

TEST_CASE("hidden: patterns lie at their hidden outputs, and the output gives 0.5 on its line") {
  const SampleRun run = sample_run(with_weights(xor_settings(), kXorSolver));
  const Picture picture = run.frame(run.last(), {"hidden"});
  const Point drawn = read_off(picture, marks_in(picture, light_theme().series(1)).at(0).center);  // of 0 1
  CHECK(drawn.x == Approx(0.880797));  // the sigmoid of 2
  CHECK(drawn.y == Approx(0.182426));  // and of -1.5
  const Polyline line = lines_in(picture, light_theme().output).at(0);
  for (const Point end : line) CHECK(through(kXorSolver.layers[1], end)[0] == Approx(0.5));
}

TEST_CASE("hidden: patterns that coincide all stay visible") {
  const SampleRun run = sample_run(
      with_weights(xor_settings(), {{layer_of({{0, 0}, {0, 0}}, {0, 0}), layer_of({{1, 1}}, {0})}}));
  const Picture picture = run.frame(run.last(), {"hidden"});
  const auto zeros = marks_in(picture, light_theme().series(0));
  const auto ones = marks_in(picture, light_theme().series(1));
  const std::vector in_order{zeros.at(0), ones.at(0), ones.at(1), zeros.at(1)};
  for (std::size_t pattern = 1; pattern < 4; ++pattern)
    CHECK(in_order[pattern - 1].area > 1.25 * in_order[pattern].area);
}

TEST_CASE("plane: the output is 0.5 on the contour and a tenth on each band's edge") {
  const SampleRun run = sample_run(disc_settings());
  const Picture picture = run.frame(run.last(), {"plane"});
  const auto output = [&](Point point) { return through(run.last().network.layers, {point.x, point.y})[0]; };
  auto contours = lines_in(picture, light_theme().ink);
  std::erase_if(contours, [](const Polyline& line) { return line.size() == 2; });  // the crosses
  REQUIRE(contours.size() == 1);
  for (const Point point : contours[0]) CHECK(std::abs(output(point) - 0.5) < 0.005);

  std::size_t band = 0;
  for (const Path& path : all_of_kind<Path>(picture.moving)) {
    if (!path.fill) continue;
    ++band;
    for (const Polyline& outline : path.lines)
      for (const Point place : outline)
        if (const Point point = read_off(picture, place); length(point) < 0.95)
          CHECK(std::abs(output(point) - static_cast<double>(band) / 10) < 0.005);
  }
  CHECK(band == 9);

  const Polyline truth = lines_in(picture, truth_stroke(light_theme()).color).at(0);
  for (const Point point : truth) CHECK(std::abs(length(point) - 0.6) < 0.002);
}

TEST_CASE("plane: test points have the colour of their true class, and the wrong ones a cross") {
  const SampleRun run = sample_run(with_weights(disc_settings(), {{layer_of({{3, 0}}, {0})}}));
  const Picture picture = run.frame(run.last(), {"plane"});
  const Circles red = circles_in(picture, light_theme().series(0)).at(0);
  const Circles blue = circles_in(picture, light_theme().series(1)).at(0);
  CHECK(red.centers.size() + blue.centers.size() == 150);
  for (const Point place : red.centers) CHECK(length(read_off(picture, place)) < 0.6);
  for (const Point place : blue.centers) CHECK(length(read_off(picture, place)) >= 0.6);
  const std::vector<Point> crosses = crosses_in(picture);
  CHECK(crosses.size() == std::lround(150 * (1 - *run.last().score.test->accuracy)));
  for (const Point place : crosses) {
    const Point point = read_off(picture, place);
    CHECK((point.x >= 0) != (length(point) >= 0.6));
  }
}

TEST_CASE("plane: the contour is in the user's units, however far apart the columns' ranges are") {
  Settings settings = formula_settings(
      {{"a", "uniform(0, 1e6)"}, {"b", "uniform(0.01, 0.02)"}, {"c", "a / 1e6 > (b - 0.01) * 100"}}, {}, 300);
  settings.data.scale = Scale::standard;
  const SampleRun run = sample_run(settings);
  for (const char* view : {"plane", "input"}) {
    const Picture picture = run.frame(run.last(), {view});
    const Polyline line = lines_in(picture, view[0] == 'p' ? light_theme().ink : light_theme().output).at(0);
    for (const Point point : line) CHECK(std::abs(point.x / 1e6 - (point.y - 0.01) * 100) < 0.06);
  }
}

TEST_CASE(
    "function: the curves are the neurons' weighted outputs, with a midpoint at threshold over weight") {
  const Network network{{layer_of({{10}, {5}}, {-6, 2}), layer_of({{-0.8F, 0.8F}}, {0}, Activation::linear)}};
  Settings settings = formula_settings({{"x", "2 * i / (n - 1) - 1"}, {"y", "1 - x^2"}}, {2}, 0);
  settings.network.output_activation = Activation::linear;
  const SampleRun run = sample_run(with_weights(settings, network));
  const Picture picture = run.frame(run.last(), {"function"});
  const Polyline output = lines_in(picture, light_theme().output).at(0);
  for (const Point point : output) CHECK(point.y == Approx(through(network.layers, {point.x})[0]));
  const Polyline hidden = lines_in(picture, light_theme().neuron(0)).at(0);
  for (const Point point : hidden) CHECK(point.y == Approx(-0.8 / (1 + std::exp(6 - 10 * point.x))));
  const Point midpoint = read_off(picture, circles_in(picture, light_theme().neuron(1)).at(0).centers.at(0));
  CHECK(midpoint.x == Approx(-0.4));
  CHECK(midpoint.y == Approx(0.4));
}

TEST_CASE("network: every weight and threshold is written, and a larger weight is a thicker line") {
  const SampleRun run = sample_run(with_weights(xor_settings(), kXorSolver));
  const Picture picture = run.frame(run.last(), {"network"});
  std::vector<std::string> numbers;
  for (const Text& text : all_of_kind<Text>(picture.moving))
    if (text.align == Align::center) numbers.push_back(text.text);
  CHECK(numbers == std::vector<std::string>{"5.00", "4.00", "3.00", "3.00", "7.00", "−8.00", "θ 2.00",
                                            "θ 4.50", "θ 3.00"});
  const std::vector<Path> links = all_of_kind<Path>(picture.moving);
  const Path thickest = *std::max_element(links.begin(), links.end(), [](const Path& a, const Path& b) {
    return a.stroke->width < b.stroke->width;
  });
  CHECK(thickest.stroke->color == light_theme().negative);
}

TEST_CASE("error: after single updates the curve passes through the error after each") {
  Settings settings = with_weights(xor_settings(), {{layer_of({{1, 1}}, {-0.75F}, Activation::step)}});
  settings.learning.epochs = 10;
  settings.pictures.spacing = Spacing::step;
  settings.pictures.frames = 5;
  const SampleRun run = sample_run(settings);
  Snapshot moment = run.recording.history.path.at(1);
  moment.updates = 4;
  // The perceptron starts as OR, with one pattern wrong. The fourth update alone changes it: with
  // weights of 0.5 and a threshold of 1.25 it answers 0 throughout, and two are wrong.
  const Polyline curve = lines_in(run.frame(moment, {"error"}), light_theme().ink).at(0);
  REQUIRE(curve.size() == 3);
  CHECK(curve[1].x == Approx(0.75).epsilon(0.01));
  CHECK(curve[1].y == Approx(0.125));
  CHECK(curve[2].y == Approx(0.25));
}

TEST_CASE("the principal plane holds points that lie in a plane") {
  // The corners of a 6 by 2 rectangle along (1, 0, 0) and (0, 0.6, 0.8), around (1, 1, 1).
  const Matrix corners{4, 3, {4, 1.6F, 1.8F, 4, 0.4F, 0.2F, -2, 1.6F, 1.8F, -2, 0.4F, 0.2F}};
  const Projection plane = principal_plane(corners);
  CHECK(plane.share == Approx(1));
  CHECK(std::abs(plane.of(corners.row(0)).x) == Approx(3));
  CHECK(std::abs(plane.of(corners.row(0)).y) == Approx(1));
  CHECK(principal_plane(corners, {0, 4, -3}).share == Approx(0.9));
}

}  // namespace mlpviz::testing
