// The pictures of the later lectures: sums of neurons, layers' outputs, races, and figures for notes.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "core/views/common/curves.h"
#include "core/views/common/weight_surface.h"
#include "core/views/frame_composer.h"
#include "io/render/text_measure.h"
#include "support/made_up.h"
#include "support/shell.h"
#include "views/sample_run.h"

namespace mlpviz::testing {
namespace {

std::vector<Path> paths_in(const Shapes& shapes, Color color) {
  std::vector<Path> paths = all_of_kind<Path>(shapes);
  std::erase_if(paths, [&](const Path& path) { return !path.stroke || path.stroke->color != color; });
  return paths;
}

std::size_t times_said(const Picture& picture, std::string_view words) {
  return static_cast<std::size_t>(std::ranges::count(texts_of(picture), words, &Text::text));
}

Picture race_of(const std::vector<SampleRun>& runs, const Names& views) {
  std::vector<RecordedRun> recorded;
  std::vector<Snapshot> ends;
  for (const SampleRun& run : runs) {
    recorded.push_back({run.settings.learning, run.dataset, run.recording, "run"});
    ends.push_back(run.last());
  }
  return FrameComposer(recorded, {.views = views}, text_measure()).draw(0, ends, text_measure());
}

// 0.5 + 2 max(x - 0.25, 0) - max(x + 0.5, 0)
SampleRun two_hinges() {
  Settings settings = formula_settings(
      {{"x", "2 * i / (n - 1) - 1"}, {"y", "x^2 + normal(0.5, 0.1) + uniform(-1, 0)"}}, {2}, 0);
  settings.network.output_activation = Activation::linear;
  settings.data.scale = Scale::none;
  return sample_run(with_weights(settings, {{layer_of({{1}, {1}}, {-0.25F, 0.5F}, Activation::relu),
                                             layer_of({{2, -1}}, {0.5F}, Activation::linear)}}));
}

}  // namespace

TEST_CASE(
    "contributions: from left to right, each chart adds one weighted neuron, and the last has the output") {
  const SampleRun run = two_hinges();
  const Picture picture = run.frame(run.last(), {"contributions"});
  CHECK(says(picture, "0.50 − 1.00 h₂"));
  CHECK(says(picture, "+ 2.00 h₁"));
  const Path first_sum = paths_in(picture.moving, light_theme().ink).at(0);
  for (const Point place : first_sum.lines.at(0)) {
    const Point point = read_off(picture, place);
    CHECK(std::abs(point.y - (0.5 - std::max(point.x + 0.5, 0.0))) < 0.005);
  }
  const Point kink = read_off(picture, marks_in(picture, light_theme().neuron(1)).at(0).center);
  CHECK(length(kink - Point{-0.5, 0}) < 0.005);
  const Polyline output = paths_in(picture.moving, light_theme().output).at(0).lines.at(0);
  for (const Point place : output) {
    const Point point =
        read_off(picture, {place.x - output.front().x + first_sum.lines.at(0).front().x, place.y});
    CHECK(std::abs(point.y - (0.5 + 2 * std::max(point.x - 0.25, 0.0) - std::max(point.x + 0.5, 0.0))) <
          0.01);
  }
}

TEST_CASE("function: the true function is the formula with the mean in place of each draw") {
  const SampleRun run = two_hinges();
  const Picture picture = run.frame(run.last(), {"function"});
  const Polyline truth = paths_in(picture.still, truth_stroke(light_theme()).color).back().lines.at(0);
  REQUIRE(truth.size() > 10);
  for (const Point place : truth) {
    const Point point = read_off(picture, place);
    CHECK(std::abs(point.y - point.x * point.x) < 0.005);
  }
}

TEST_CASE("histograms: a bar is as wide as its share of the layer's outputs") {
  // Three of the eight outputs are 0, three are 1, one is 2 and one is 3.
  SampleRun run = sample_run(with_weights(
      xor_settings(), {{layer_of({{1, 2}, {1, 0}}, {0, 0}, Activation::relu), layer_of({{1, 1}}, {0})}}));
  CHECK(says(run.frame(run.last(), {"histograms"}), "output, on a log scale"));
  run.settings.pictures.ranges = {{"output", {0, 3}}};
  const Picture picture = run.frame(run.last(), {"histograms"});
  const std::vector<Box> bars = all_of_kind<Box>(picture.moving);
  REQUIRE(bars.size() == 3);
  for (std::size_t bar = 0; bar < 3; ++bar)
    CHECK(std::abs(read_off_y(picture, bars[bar].rect.center()) - static_cast<double>(bar + 1)) < 0.05);
  CHECK(bars[0].rect.width == doctest::Approx(3 * bars[1].rect.width));
  CHECK(says(picture, "38% off"));
  CHECK(says(picture, "σ 1.00"));
}

TEST_CASE("landscape: a run that explodes does not widen the axes with it") {
  Settings settings = formula_settings({{"x", "4 * i / (n - 1)"}, {"y", "2 * x"}}, {}, 20);
  settings.network.output_activation = Activation::linear;
  settings.learning = {.eta = 0.6F, .batch = kFullBatch, .epochs = 20};
  const SampleRun run = sample_run(settings);
  REQUIRE(std::abs(run.last().network.layers[0].weights.at(0, 0)) > 1e6);
  const Picture picture = run.frame(run.last(), {"landscape"});
  CHECK(std::abs(read_off(picture, {picture.width, 0}).x) < 100);
}

TEST_CASE("accuracy: the mark stands at the share of right answers") {
  Settings settings = with_weights(xor_settings(), {{layer_of({{8, 8}}, {-4})}});
  settings.pictures.ranges = {{"accuracy", {0, 1}}};
  const SampleRun run = sample_run(settings);
  const Picture picture = run.frame(run.last(), {"accuracy"});
  const std::vector<Text> texts = texts_of(picture);
  const auto height_of = [&](std::string_view label) {
    return std::ranges::find(texts, label, &Text::text)->anchor.y;
  };
  REQUIRE((says(picture, "0%") && says(picture, "100%")));
  CHECK(marks_in(picture, light_theme().ink).at(0).center.y ==
        doctest::Approx(std::lerp(height_of("0%"), height_of("100%"), 0.75)));
}

TEST_CASE("a bent surface passes through weights that no plane holds") {
  const Matrix weights{5, 3, {4, 0, 1, -4, 0, 1, 0, 3, -1, 0, -3, -1, 0, 0, 0}};
  const WeightSurface surface(weights);
  for (std::size_t row = 0; row < weights.rows; ++row) {
    const std::vector<float> found = surface.weights_at(surface.place_of(weights.row(row)));
    for (std::size_t column = 0; column < 3; ++column)
      CHECK(std::abs(found[column] - weights.at(row, column)) < 1e-4);
  }
}

TEST_CASE("a race has one landscape if its runs have one error function, and equal axes in any view") {
  Settings fast = xor_settings();
  fast.learning.eta = 4;
  Settings wide = xor_settings();
  wide.network.hidden = {3};
  const std::vector alike{sample_run(xor_settings()), sample_run(fast)};
  CHECK(times_said(race_of(alike, {"landscape"}), "Error landscape") == 1);
  CHECK(times_said(race_of({alike.front(), sample_run(wide)}, {"landscape"}), "Error landscape") == 2);

  fast.network.init.range = {-9, 9};
  for (const char* view : {"gradients", "transfer"}) {
    CAPTURE(view);
    const Picture race = race_of({alike.front(), sample_run(fast)}, {view});
    std::size_t ticks = 0;
    for (const Text& text : all_of_kind<Text>(race.still)) {
      if (!number_in(text.text)) continue;
      ++ticks;
      if (text.align == Align::right || view[0] == 't') CHECK(times_said(race, text.text) % 2 == 0);
    }
    CHECK(ticks >= 8);
  }
}

TEST_CASE("a figure for notes has no heading, no white boxes, larger text, its own axes and biases") {
  SampleRun run = sample_run(with_weights(xor_settings(), {{layer_of({{1, 1}}, {-1.5F})}}));
  PictureSettings& pictures = run.settings.pictures;
  pictures.bare = true;
  pictures.background = Background::none;
  pictures.text_scale = 2;
  pictures.notation = Notation::bias;
  const Picture network = run.frame(run.last(), {"network"});
  CHECK_FALSE(says(network, "epoch 0"));
  CHECK(says(network, "b −1.50"));
  CHECK(network.background.alpha == 0);
  CHECK(network.height == 360);
  CHECK(all_of_kind<Box>(network.moving).empty());
  for (const Path& link : all_of_kind<Path>(network.moving))
    CHECK(link.lines.size() == 2);  // around its number

  pictures.ranges = {{"x1", {-2, 0.5}}, {"y", {-10, 10}}};
  const Picture input = run.frame(run.last(), {"input"});
  const Rect plot = inset(all_of_kind<Box>(input.still).back().rect, 0.5);
  CHECK(length(read_off(input, {plot.x, plot.y}) - Point{-2, 10}) < 1e-6);
  CHECK(length(read_off(input, {plot.right(), plot.bottom()}) - Point{0.5, -10}) < 1e-6);
  CHECK(marks_in(input, light_theme().series(0)).size() == 1);
}

TEST_CASE("a flag that cannot apply is refused with the reason, before any training") {
  const Shell shell;
  for (const auto& [flags, reason] : std::initializer_list<std::pair<std::string, std::string>>{
           {"--range eror=0..1", "Did you mean 'error'?"},
           {"--range accuracy=0..1", "unless --views has accuracy"},
           {"--range error=0..1 --error-axis log", "must begin above 0"},
           {"--range x=2..1", "less than the second"},
           {"--views input --notation bias", "unless --views has network"},
           {"--layer 2", "numbered from 1 to 1"},
           {"--plane w1_1_1,b1_1", "unless --views has landscape"},
           {"--views landscape --plane w1_1_1,w9_1_1", "no weight 'w9_1_1'"},
           {"--text-scale 3", "name fewer --views"},
           {"--seconds 5", "without --video"},
           {"--seconds 5 --frames 9 --video a.mp4", "exclude each other"},
           {"--background none --video a.mp4", "opaque"},
           {"--views mistakes", "needs images"},
           {"--views contributions", "needs one input"}}) {
    CAPTURE(flags);
    const auto ran = shell.run("mlpviz train --problem xor --out run " + flags);
    CHECK(ran.status == 2);
    CHECK(contains(ran.err, reason));
  }
  CHECK(shell.output("ls").empty());
}

TEST_CASE("a run keeps its figure's flags, and they give way to other views") {
  const Shell shell;
  shell.output(
      "mlpviz train --problem xor --views input --range x=-2..2 --bare --text-scale 1.5 --background none "
      "--frames 1 --out a && "
      "mlpviz render a --out b && cmp a/frames/0000.png b/frames/0000.png");
  CHECK(shell.read("a/frames/0000.png").at(25) == 6);  // PNG's colour type with an alpha channel
  CHECK(contains(shell.run("mlpviz render a --views error --out c").err, "range is left out"));
}

}  // namespace mlpviz::testing
