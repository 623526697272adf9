#pragma once

#include <string>
#include <vector>

#include "commands/settings/settings.h"
#include "core/train/recording.h"
#include "mlpviz/picture.h"

namespace mlpviz::testing {

// A finished run to draw.
struct SampleRun {
  Settings settings;
  Dataset dataset;
  Recording recording;

  const Snapshot& last() const { return recording.history.outcome.last; }
  Picture frame(const Snapshot& moment, const std::vector<std::string>& views = {},
                std::size_t number = 0) const;
};

SampleRun sample_run(Settings settings);

Settings xor_settings();

// Columns by formula; the last is the target.
Settings formula_settings(std::vector<ColumnSpec> columns, std::vector<std::size_t> hidden, Epoch epochs);
Settings disc_settings();

// Starts from the given weights and trains no further.
Settings with_weights(Settings settings, Network network);

template <class Figure>
std::vector<Figure> all_of_kind(const Shapes& shapes) {
  std::vector<Figure> found;
  for (const Shape& shape : shapes)
    if (const auto* figure = std::get_if<Figure>(&shape)) found.push_back(*figure);
  return found;
}

// A forward pass of sigmoid and linear layers that owes nothing to the engine.
std::vector<double> through(std::span<const Layer> layers, std::vector<double> values);

// The moving marks of one colour, whatever their outline.
struct DrawnMark {
  Point center;
  double area = 0;
};
std::vector<DrawnMark> marks_in(const Picture& picture, Color color);

// The centres of the crosses on wrong answers.
std::vector<Point> crosses_in(const Picture& picture);

std::vector<Text> texts_of(const Picture& picture);
bool says(const Picture& picture, std::string_view words);
std::optional<double> number_in(std::string label);

// A line for each text that is cut off, overlaps another or shows no number where one belongs.
std::string flaws_of(const Picture& picture);

// The values at a place in a picture of one chart, read off its tick labels as a viewer would.
Point read_off(const Picture& picture, Point place);
double read_off_y(const Picture& picture, Point place);

}  // namespace mlpviz::testing
