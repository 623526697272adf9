// The views of what a network answers: confusion, fit, activations and filters.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "commands/settings/training.h"
#include "core/scene/geometry.h"
#include "core/views/common/activity.h"
#include "support/made_up.h"
#include "views/sample_run.h"

namespace mlpviz::testing {
namespace {

Point anchor_of(const Picture& picture, std::string_view words, Align align) {
  const std::vector<Text> texts = texts_of(picture);
  const auto found = std::ranges::find_if(
      texts, [&](const Text& text) { return text.text == words && text.align == align; });
  REQUIRE(found != texts.end());
  return found->anchor;
}

std::string text_at(const Picture& picture, Point place) {
  for (const Text& text : all_of_kind<Text>(picture.moving))
    if (length(text.anchor - place) < 1) return text.text;
  return "";
}

// Pictures three pixels wide and two high, in which the first or the last pixel is lit.
SampleRun tiny_images(const Network& network, Epoch epochs) {
  Settings settings = with_weights({}, network);
  settings.learning.epochs = epochs;
  Dataset dataset = dataset_of({{1, 0, 0, 0, 0, 0}, {0, 0, 0, 0, 0, 1}}, {{1, 0}, {0, 1}});
  dataset.coding.image = {3, 2};
  dataset.coding.targets = {{"label", {}, {}}};
  dataset.coding.classes = {"first", "last"};
  dataset.test = dataset.train;
  Recording recording = record_run(settings, dataset, [](const Snapshot&) {}, {});
  return {std::move(settings), std::move(dataset), std::move(recording)};
}

const Network kPixelReader{{layer_of({{2, 0, 0, 0, 0, -2}, {-2, 0, 0, 0, 0, 2}}, {0, 0}),
                            layer_of({{4, -4}, {-4, 4}}, {0, 0}, Activation::softmax)}};

}  // namespace

TEST_CASE("confusion: a row is a true class and a column an answer") {
  const SampleRun run =
      sample_run(with_weights(xor_settings(), {{layer_of({{8, 8}}, {-4})}}));  // it computes OR
  const Picture picture = run.frame(run.last(), {"confusion"});
  const auto count = [&](std::string_view truth, std::string_view answer) {
    return text_at(picture,
                   {anchor_of(picture, answer, Align::center).x, anchor_of(picture, truth, Align::right).y});
  };
  CHECK(count("y = 0", "y = 0") == "1");
  CHECK(count("y = 0", "y = 1") == "1");
  CHECK(count("y = 1", "y = 0") == "");
  CHECK(count("y = 1", "y = 1") == "2");
  CHECK(anchor_of(picture, "50.0%", Align::right).y == anchor_of(picture, "y = 0", Align::right).y);
}

TEST_CASE(
    "fit: points lie at their true and predicted values, and the figures are those worked out by hand") {
  Settings settings;
  settings.data.columns = {{"x", {}}, {"y", {}}};
  settings.data.rows = {{0.0, 1.0}, {1.0, 3.0}, {2.0, 2.0}, {3.0, 6.0}};
  settings.data.task = Task::regress;
  settings.network.output_activation = Activation::linear;
  const SampleRun run =
      sample_run(with_weights(settings, {{layer_of({{1.5F}}, {0.5F}, Activation::linear)}}));
  const Picture picture = run.frame(run.last(), {"fit"});
  const std::vector<Point> places = all_of_kind<Circles>(picture.moving).at(0).centers;
  const std::vector<Point> expected{{1, 0.5}, {3, 2}, {2, 3.5}, {6, 5}};
  REQUIRE(places.size() == expected.size());
  for (std::size_t index = 0; index < places.size(); ++index)
    CHECK(length(read_off(picture, places[index]) - expected[index]) < 1e-4);
  CHECK(says(picture, "R² 0.679"));   // 1 - 4.5 / 14
  CHECK(says(picture, "rmse 1.06"));  // the root of 4.5 / 4
}

TEST_CASE("activations: cycle steps through the truth table, and each lamp is as bright as its output") {
  Settings settings = with_weights(xor_settings(), {{layer_of({{8, 8}}, {-4})}});
  settings.pictures.sample.cycle = true;
  const SampleRun run = sample_run(settings);
  const Names verdicts{"answer y = 0 · right", "answer y = 1 · right", "answer y = 1 · right",
                       "answer y = 1 · wrong, should be y = 0"};
  for (std::size_t frame = 0; frame < 6; ++frame) {
    const Picture picture = run.frame(run.last(), {"activations"}, frame);
    std::vector<double> values{frame % 4 >= 2 ? 1.0 : 0.0, frame % 2 == 1 ? 1.0 : 0.0};
    values.push_back(through(run.last().network.layers, values).front());
    const std::vector<Circles> lamps = all_of_kind<Circles>(picture.moving);
    REQUIRE(lamps.size() == values.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
      CHECK(lamps[index].fill == brightness(light_theme(), values[index]));
      CHECK(std::abs(number_in(text_at(picture, lamps[index].centers[0])).value_or(9) - values[index]) <
            0.005);
    }
    CHECK(says(picture, "pattern " + std::to_string(frame % 4 + 1)));
    CHECK(says(picture, verdicts[frame % 4]));

    // The table has a cell for each pattern and neuron, and a frame around the row of the lamps.
    std::vector<Box> cells = all_of_kind<Box>(picture.moving);
    REQUIRE(cells.size() == 4 * values.size() + 1);
    const Rect row = cells.back().rect;
    std::erase_if(cells, [&](const Box& box) { return !box.fill || !contains(row, box.rect.center()); });
    REQUIRE(cells.size() == values.size());
    for (std::size_t index = 0; index < values.size(); ++index) CHECK(cells[index].fill == lamps[index].fill);
  }
}

TEST_CASE("activations: a larger output is brighter in every theme") {
  for (const Theme* theme : {&light_theme(), &dark_theme(), &print_theme()})
    for (int tenth = 0; tenth < 10; ++tenth)
      CHECK(brightness(*theme, tenth / 10.0).green < brightness(*theme, (tenth + 1) / 10.0).green);
}

TEST_CASE("activations: the chosen image, then each layer, then the answer") {
  SampleRun run = tiny_images(kPixelReader, 0);
  run.settings.pictures.sample.pattern = 1;
  const Picture picture = run.frame(run.last(), {"activations"});
  const std::vector<Cells> tiers = all_of_kind<Cells>(picture.moving);
  REQUIRE(tiers.size() == 3);
  const Color black{0, 0, 0};
  CHECK(tiers[0].columns == 3);
  CHECK(tiers[0].colors == std::vector{black, black, black, black, black, Color{255, 255, 255}});
  CHECK(tiers[1].colors ==
        std::vector{brightness(light_theme(), 0.1192), brightness(light_theme(), 0.8808)});  // of -2 and 2
  CHECK(tiers[0].rect.right() < tiers[1].rect.x);
  CHECK(tiers[1].rect.right() < tiers[2].rect.x);
  CHECK(says(picture, "test pattern 2"));
  CHECK(says(picture, "answer last · right"));
}

TEST_CASE("filters: a weight has its pixel's place, and its sign's colour") {
  const SampleRun run = tiny_images(kPixelReader, 0);
  const std::vector<Cells> filters = all_of_kind<Cells>(run.frame(run.last(), {"filters"}).moving);
  REQUIRE(filters.size() == 2);
  const Color zero = light_theme().background;
  const Color plus = light_theme().series(1);
  const Color minus = light_theme().negative;
  CHECK(filters[0].colors == std::vector{plus, zero, zero, zero, zero, minus});
  CHECK(filters[1].colors == std::vector{minus, zero, zero, zero, zero, plus});
  CHECK(filters[0].rect.width / filters[0].rect.height == doctest::Approx(1.5).epsilon(0.01));
}

TEST_CASE("images get their own default views, whose text stays clear at any size") {
  Random random(1, Stream::weights);
  SampleRun run =
      tiny_images(random_network(random, {6, 300, 100, 2}, Activation::relu, Activation::softmax), 1);
  CHECK(views_for({}, {run.settings.learning, run.dataset, run.last().network}) ==
        Names{"activations", "confusion", "filters", "error"});
  for (const int width : {1920, 1280, 720, 400}) {
    run.settings.pictures.width = width;
    CHECK(flaws_of(run.frame(run.last())) == "");
  }
}

TEST_CASE("mistakes: only the wrong images, each with the answer over the truth") {
  Network says_first = kPixelReader;
  says_first.layers.back().biases = {9, 0};
  const SampleRun wrong = tiny_images(says_first, 0);
  const Picture picture = wrong.frame(wrong.last(), {"mistakes"});
  const std::vector<Cells> images = all_of_kind<Cells>(picture.moving);
  REQUIRE(images.size() == 1);
  CHECK(images.front().colors.front() == Color{0, 0, 0});
  CHECK(images.front().colors.back() == Color{255, 255, 255});
  CHECK(anchor_of(picture, "first", Align::center).y < anchor_of(picture, "last", Align::center).y);
  const SampleRun right = tiny_images(kPixelReader, 0);
  CHECK(says(right.frame(right.last(), {"mistakes"}), "All are right."));
}

TEST_CASE("an autoencoder shows its narrowest layer in the classes' colours, and its outputs as images") {
  SampleRun run = tiny_images(kPixelReader, 0);
  autoencode(run.dataset);
  // The code is the two pixels, and the output has half of each at the other end.
  run.settings.network.weights = {
      {layer_of({{1, 0, 0, 0, 0, 0}, {0, 0, 0, 0, 0, 1}}, {0, 0}, Activation::linear),
       layer_of({{1, 0}, {0, 1}, {0, 0}}, {0, 0, 0}, Activation::linear),
       layer_of({{0, 0.5F, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0.5F, 0, 0}},
                std::vector<float>(6), Activation::linear)}};
  run.recording = record_run(run.settings, run.dataset, [](const Snapshot&) {}, {});
  const Picture code = run.frame(run.last(), {"hidden"});
  CHECK(says(code, "Code"));
  CHECK(length(read_off(code, marks_in(code, light_theme().series(1)).at(0).center) - Point{0, 1}) < 0.01);
  const Cells output = all_of_kind<Cells>(run.frame(run.last(), {"reconstructions"}).moving).at(0);
  CHECK(output.colors.front() == Color{0, 0, 0});
  CHECK(output.colors.back() == Color{127, 127, 127});
  run.settings.pictures.layer = 2;
  CHECK(says(run.frame(run.last(), {"hidden"}), "Hidden space, projected"));
}

}  // namespace mlpviz::testing
