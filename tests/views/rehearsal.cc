#include "views/rehearsal.h"

#include <doctest/doctest.h>

#include "base/numbers.h"
#include "data/load.h"
#include "render/text_measure.h"
#include "views/storyboard.h"

namespace mlpviz::testing {
namespace {

std::optional<double> number_in(std::string label) {
  std::erase(label, ',');
  if (label.starts_with("−")) label.replace(0, std::string_view("−").size(), "-");
  return to_number(label);
}

double read_axis(const Picture& picture, Align align, double Point::*coordinate, Point place) {
  std::vector<std::pair<double, double>> ticks;
  for (const Text& text : all_of_kind<Text>(picture.still))
    if (const auto value = number_in(text.text); value && text.align == align)
      ticks.emplace_back(text.anchor.*coordinate, *value);
  REQUIRE(ticks.size() >= 2);
  const double per_unit = (ticks[1].second - ticks[0].second) / (ticks[1].first - ticks[0].first);
  return ticks[0].second + per_unit * (place.*coordinate - ticks[0].first);
}

}  // namespace

Picture Rehearsal::frame(const Snapshot& moment, const std::vector<std::string>& views) const {
  PictureSettings pictures = settings.pictures;
  pictures.views = views;
  return Storyboard({{settings, dataset, recording.history}}, pictures, text_measure())
      .draw(0, {&moment, 1}, text_measure());
}

Rehearsal rehearse(Settings settings) {
  Dataset dataset =
      load_data(settings.data, {.output_activation = settings.network.output_activation}).dataset;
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

Point read_off(const Picture& picture, Point place) {
  return {read_axis(picture, Align::center, &Point::x, place),
          read_axis(picture, Align::right, &Point::y, place)};
}

}  // namespace mlpviz::testing
