#include "views/sample_run.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "commands/settings/training.h"
#include "core/base/numbers.h"
#include "core/scene/canvas.h"
#include "core/scene/typography.h"
#include "core/train/stepper.h"
#include "core/views/frame_composer.h"
#include "io/data/load.h"
#include "io/render/text_measure.h"

namespace mlpviz::testing {
namespace {

double read_axis(const Picture& picture, Align align, double Point::* coordinate, Point place) {
  std::vector<std::pair<double, double>> ticks;
  for (const Text& text : all_of_kind<Text>(picture.still))
    if (const auto value = number_in(text.text); value && text.align == align)
      ticks.emplace_back(text.anchor.*coordinate, *value);
  REQUIRE(ticks.size() >= 2);
  const double per_unit = (ticks[1].second - ticks[0].second) / (ticks[1].first - ticks[0].first);
  return ticks[0].second + per_unit * (place.*coordinate - ticks[0].first);
}

}  // namespace

Picture SampleRun::frame(const Snapshot& moment, const std::vector<std::string>& views,
                         std::size_t number) const {
  PictureSettings pictures = settings.pictures;
  pictures.views = views;
  RecordedRun run{settings.learning, dataset, recording};
  if (pictures.by_updates()) run.first_updates = first_updates(run, pictures.frames);
  return FrameComposer({run}, pictures, text_measure()).draw(number, {&moment, 1}, text_measure());
}

SampleRun sample_run(Settings settings) {
  Dataset dataset = load_data(settings.data, {.output_activation = settings.network.output_activation,
                                              .has_weights = settings.network.weights.has_value()})
                        .dataset;
  settings.learning = learning_in_effect(settings);
  Recording recording = record_run(settings, dataset, [](const Snapshot&) {}, {});
  return {std::move(settings), std::move(dataset), std::move(recording)};
}

Settings xor_settings() {
  Settings settings;
  settings.data.columns = {{"x1", {}}, {"x2", {}}, {"y", {}}};
  settings.data.rows = {{0.0, 0.0, 0.0}, {0.0, 1.0, 1.0}, {1.0, 0.0, 1.0}, {1.0, 1.0, 0.0}};
  settings.network.hidden = {2};
  settings.learning.epochs = 4000;
  settings.learning.stop = {StopRule::Figure::error, 0.002};
  settings.pictures.title = "Exclusive or";
  return settings;
}

Settings formula_settings(std::vector<ColumnSpec> columns, std::vector<std::size_t> hidden, Epoch epochs) {
  Settings settings;
  settings.data.columns = std::move(columns);
  settings.data.points = 120;
  settings.network.hidden = std::move(hidden);
  settings.learning.epochs = epochs;
  return settings;
}

Settings disc_settings() {
  Settings settings = formula_settings(
      {{"x", "uniform(-1, 1)"}, {"y", "uniform(-1, 1)"}, {"outside", "x^2 + y^2 >= 0.36"}}, {8}, 150);
  settings.data.test_points = 150;
  return settings;
}

Settings with_weights(Settings settings, Network network) {
  settings.network.weights = std::move(network);
  settings.learning.epochs = 0;
  return settings;
}

std::vector<double> through(std::span<const Layer> layers, std::vector<double> values) {
  for (const Layer& layer : layers) {
    std::vector<double> sums(layer.biases.begin(), layer.biases.end());
    for (std::size_t neuron = 0; neuron < sums.size(); ++neuron) {
      for (std::size_t input = 0; input < values.size(); ++input)
        sums[neuron] += layer.weights.at(neuron, input) * values[input];
      if (layer.activation == Activation::sigmoid) sums[neuron] = 1 / (1 + std::exp(-sums[neuron]));
    }
    values = sums;
  }
  return values;
}

std::vector<DrawnMark> marks_in(const Picture& picture, Color color) {
  std::vector<DrawnMark> marks;
  for (const Shape& shape : picture.moving) {
    if (const auto* circles = std::get_if<Circles>(&shape);
        circles && (circles->stroke ? circles->stroke->color : circles->fill) == color) {
      for (const Point center : circles->centers)
        marks.push_back({center, std::numbers::pi * circles->radius * circles->radius});
    }
    const auto* path = std::get_if<Path>(&shape);
    if (path == nullptr || !path->closed || (path->stroke ? path->stroke->color : path->fill) != color)
      continue;
    const Polyline& corners = path->lines.at(0);
    Point sum;
    double area = 0;
    for (std::size_t k = 0; k < corners.size(); ++k) {
      sum = sum + corners[k];
      area += dot(corners[k], turned(corners[(k + 1) % corners.size()])) / 2;
    }
    marks.push_back({(1 / static_cast<double>(corners.size())) * sum, std::abs(area)});
  }
  return marks;
}

std::vector<Point> crosses_in(const Picture& picture) {
  std::vector<Point> centers;
  for (const Path& path : all_of_kind<Path>(picture.moving)) {
    for (std::size_t k = 0; k + 1 < path.lines.size(); k += 2) {
      const Polyline& one = path.lines[k];
      const Polyline& other = path.lines[k + 1];
      if (one.size() == 2 && other.size() == 2 && length(one[0] + one[1] - other[0] - other[1]) < 1e-6)
        centers.push_back(between(one[0], one[1], 0.5));
    }
  }
  return centers;
}

std::vector<Text> texts_of(const Picture& picture) {
  std::vector<Text> texts = all_of_kind<Text>(picture.still);
  for (const Text& text : all_of_kind<Text>(picture.moving)) texts.push_back(text);
  return texts;
}

bool says(const Picture& picture, std::string_view words) {
  const std::vector<Text> texts = texts_of(picture);
  return std::any_of(texts.begin(), texts.end(), [&](const Text& text) { return text.text == words; });
}

std::string flaws_of(const Picture& picture) {
  Shapes unused;
  const Canvas canvas{unused, light_theme(), text_measure()};
  const Rect page{0, 0, picture.width, picture.height};
  std::string flaws;
  const std::vector<Text> texts = texts_of(picture);
  std::vector<Rect> taken;
  for (const Text& text : texts) {
    const Rect bounds = canvas.bounds(text);
    if (!contains(page, {bounds.x, bounds.y}) || !contains(page, {bounds.right(), bounds.bottom()}))
      flaws += text.text + " is cut off\n";
    if (text.text.ends_with("nan") || text.text.ends_with("inf")) flaws += text.text + " is no number\n";
    for (std::size_t other = 0; other < taken.size(); ++other)
      if (overlap(bounds, taken[other])) flaws += text.text + " overlaps " + texts[other].text + "\n";
    taken.push_back(bounds);
  }
  return flaws;
}

std::optional<double> number_in(std::string label) {
  std::erase(label, ',');
  for (int exponent = -30; exponent <= 30; ++exponent)
    if (label == superscripted("10", exponent)) return std::pow(10, exponent);
  if (label.starts_with("−")) label.replace(0, std::string_view("−").size(), "-");
  return to_number(label);
}

double read_off_y(const Picture& picture, Point place) {
  return read_axis(picture, Align::right, &Point::y, place);
}

Point read_off(const Picture& picture, Point place) {
  return {read_axis(picture, Align::center, &Point::x, place), read_off_y(picture, place)};
}

}  // namespace mlpviz::testing
