// The views of why a network learns: neurons, landscape, gradients and transfer.
#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/scene/axis.h"
#include "core/views/common/activity.h"
#include "support/made_up.h"
#include "views/sample_run.h"

namespace mlpviz::testing {
namespace {

const Network kTwoSlopes{{layer_of({{5, 2}, {-1, 3}}, {-3, -1}), layer_of({{3, -4}}, {1})}};

// On the patterns whose bits are set in `batch`.
double xor_loss(const Network& network, unsigned batch) {
  double sum = 0;
  for (unsigned pattern = 0; pattern < 4; ++pattern) {
    const unsigned first = pattern / 2;
    const unsigned second = pattern % 2;
    const double output = through(network.layers, {1.0 * first, 1.0 * second}).front();
    if ((batch >> pattern) % 2 == 1) sum += 0.5 * std::pow((first ^ second) - output, 2);
  }
  return sum / std::popcount(batch);
}

// By central differences, over every batch of that size.
double rms_gradient(const Network& network, std::size_t layer, int batch_size) {
  std::vector<double> slopes;
  for (unsigned batch = 1; batch < 16; ++batch) {
    if (std::popcount(batch) != batch_size) continue;
    for (std::size_t weight = 0; weight < network.layers[layer].weights.values.size(); ++weight) {
      const auto loss_after = [&](float change) {
        Network changed = network;
        changed.layers[layer].weights.values[weight] += change;
        return xor_loss(changed, batch);
      };
      slopes.push_back((loss_after(0x1p-8F) - loss_after(-0x1p-8F)) * 0x1p7);
    }
  }
  double squares = 0;
  for (const double slope : slopes) squares += slope * slope;
  return std::sqrt(squares / static_cast<double>(slopes.size()));
}

double read_off_log_axis(const Picture& picture, double y) {
  std::vector<Point> ticks;  // the logarithm, and the height
  for (const Text& text : all_of_kind<Text>(picture.still))
    if (const auto value = number_in(text.text); value && text.align == Align::right)
      ticks.push_back({std::log(*value), text.anchor.y});
  REQUIRE(ticks.size() >= 2);
  return std::exp(between(ticks[0], ticks[1], (y - ticks[0].y) / (ticks[1].y - ticks[0].y)).x);
}

}  // namespace

TEST_CASE("neurons: on each map's band edges its own neuron gives eighths") {
  const SampleRun run = sample_run(with_weights(xor_settings(), kTwoSlopes));
  const Picture picture = run.frame(run.last(), {"neurons"});
  std::vector<Box> frames = all_of_kind<Box>(picture.moving);
  std::erase_if(frames, [](const Box& box) { return !box.stroke; });
  REQUIRE(frames.size() == 3);  // h1, h2 and y
  for (std::size_t map = 0; map < frames.size(); ++map) {
    const Rect& rect = frames[map].rect;
    std::size_t checked = 0;
    for (const Path& path : all_of_kind<Path>(picture.moving)) {
      for (int band = 1; band < 8; ++band) {
        if (path.fill != brightness(light_theme(), band / 7.0)) continue;
        const Polyline& outline = path.lines.at(0);
        for (std::size_t index = 0; index < outline.size(); ++index) {
          const Point place = between(outline[index], outline[(index + 1) % outline.size()], 0.5);
          if (!contains(inset(rect, 3), place)) continue;
          const std::vector inputs{-0.25 + 1.5 * (place.x - rect.x) / rect.width,
                                   1.25 - 1.5 * (place.y - rect.y) / rect.height};
          const auto outputs = through(std::span(kTwoSlopes.layers).first(map < 2 ? 1 : 2), inputs);
          CHECK(std::abs(outputs[map % 2] - band / 8.0) < 0.005);
          ++checked;
        }
      }
    }
    CHECK(checked >= 5);
  }
}

TEST_CASE("landscape: with two weights the axes are those, and the error is level along each contour") {
  Settings settings;
  settings.data.columns = {{"x", {}}, {"y", {}}};
  settings.data.rows = {{0.0, 1.0}, {1.0, 0.5}, {3.0, 2.5}};
  settings.network.output_activation = Activation::linear;
  settings = with_weights(settings, {{layer_of({{-1}}, {-2}, Activation::linear)}});
  settings.learning = {.eta = 0.05F, .batch = kFullBatch, .epochs = 120};
  const SampleRun run = sample_run(settings);
  const Picture picture = run.frame(run.last(), {"landscape"});
  CHECK(says(picture, "weight w"));

  // The gradient at the start is -(0·3 + 1·3.5 + 3·7.5, 3 + 3.5 + 7.5) / 3.
  const Point first = read_off(picture, marks_in(picture, light_theme().ink).at(0).center);
  CHECK(first.x == doctest::Approx(-1 + 0.05 * 26 / 3));
  CHECK(first.y == doctest::Approx(-2 + 0.05 * 14 / 3));
  const auto error_at = [&](Point place) {
    const Point at = read_off(picture, place);
    return (std::pow(at.y - 1, 2) + std::pow(at.x + at.y - 0.5, 2) + std::pow(3 * at.x + at.y - 2.5, 2)) / 6;
  };
  std::size_t contours = 0;
  for (const Path& path : all_of_kind<Path>(picture.still)) {
    if (!path.stroke || path.stroke->width >= 1) continue;
    Extent errors;
    for (const Polyline& line : path.lines)
      for (const Point place : line) errors.include(error_at(place));
    CHECK(errors.high < 1.05 * errors.low);
    ++contours;
  }
  CHECK(contours >= 10);
}

TEST_CASE("gradients: a bar ends at the root mean square over its layer and all batches") {
  for (const int batch : {1, 2, 4}) {
    Settings settings = with_weights(xor_settings(), kTwoSlopes);
    settings.learning.batch = static_cast<std::size_t>(batch);
    const SampleRun run = sample_run(settings);
    const Picture picture = run.frame(run.last(), {"gradients"});
    const std::vector<Box> bars = all_of_kind<Box>(picture.moving);
    REQUIRE(bars.size() == 2);
    for (std::size_t layer = 0; layer < 2; ++layer)
      CHECK(read_off_log_axis(picture, bars[layer].rect.y) / rms_gradient(kTwoSlopes, layer, batch) ==
            doctest::Approx(1).epsilon(0.001));
  }
}

TEST_CASE("transfer: a neuron's marks lie at its sums, on the function and on its slope") {
  const SampleRun run = sample_run(with_weights(xor_settings(), kTwoSlopes));
  const Picture picture = run.frame(run.last(), {"transfer"});
  std::vector<Circles> marks = all_of_kind<Circles>(picture.moving);
  std::erase_if(marks, [](const Circles& circles) { return circles.fill != light_theme().neuron(0); });
  const std::vector sums{-3.0, -1.0, 2.0, 4.0};
  REQUIRE(marks.size() == sums.size());
  std::vector<Point> slopes;  // the true one, and the mark's height
  for (std::size_t pattern = 0; pattern < sums.size(); ++pattern) {
    const double output = 1 / (1 + std::exp(-sums[pattern]));
    CHECK(length(read_off(picture, marks[pattern].centers[0]) - Point{sums[pattern], output}) < 1e-4);
    slopes.push_back({output * (1 - output), marks[pattern].centers[1].y});
  }
  for (const Point slope : slopes)
    CHECK(slope.y ==
          doctest::Approx(
              between(slopes[0], slopes[1], (slope.x - slopes[0].x) / (slopes[1].x - slopes[0].x)).y));
  CHECK(slopes[1].y < slopes[0].y);
}

TEST_CASE("transfer: a step is shown to pass no gradient") {
  const SampleRun run =
      sample_run(with_weights(xor_settings(), {{layer_of({{1, 1}}, {-0.5F}, Activation::step)}}));
  CHECK(says(run.frame(run.last(), {"transfer"}), "no gradient passes"));
  for (const auto& refusal : {std::pair{"gradients", "a step passes no gradient"},
                              {"landscape", "with 0 epochs"},
                              {"filters", "needs images"},
                              {"fit", "try 'confusion'"}})
    CHECK_THROWS_WITH(run.frame(run.last(), {refusal.first}), doctest::Contains(refusal.second));
}

TEST_CASE("a figure that rests on a sample says so") {
  Settings settings = disc_settings();
  settings.data.points = 3000;
  settings.learning.epochs = 1;
  const SampleRun run = sample_run(settings);
  CHECK(says(run.frame(run.last(), {"gradients"}), "2,000 of 3,000 training patterns"));
  CHECK(says(run.frame(run.last(), {"transfer"}), "sums for 600 of 3,000 training patterns"));
  CHECK(says(run.frame(run.last(), {"landscape"}), "error on 600 of 3,000 training patterns"));
  CHECK(says(run.frame(run.last(), {"confusion"}), "150 test patterns"));
}

}  // namespace mlpviz::testing
