#include "views/input_plane.h"

#include "views/patterns.h"

namespace mlpviz {

Point place_of(const Chart& chart, const Coding& coding, std::span<const float> inputs) {
  return chart.at(coding.inputs[0].scaling.to_user(inputs[0]), coding.inputs[1].scaling.to_user(inputs[1]));
}

std::vector<Point> places_of(const Chart& chart, const Coding& coding, const Patterns& patterns) {
  std::vector<Point> places(patterns.size());
  for (std::size_t pattern = 0; pattern < places.size(); ++pattern)
    places[pattern] = place_of(chart, coding, patterns.inputs.row(pattern));
  return places;
}

Matrix values_at(const Chart& chart, const std::vector<Point>& places) {
  Matrix values = Matrix::zeros(places.size(), 2);
  for (std::size_t row = 0; row < places.size(); ++row) {
    const Point value = chart.value_at(places[row]);
    values.at(row, 0) = static_cast<float>(value.x);
    values.at(row, 1) = static_cast<float>(value.y);
  }
  return values;
}

Field filled(Field field, const Matrix& matrix, std::size_t column) {
  field.values.resize(matrix.rows);
  for (std::size_t row = 0; row < matrix.rows; ++row) field.values[row] = matrix.at(row, column);
  return field;
}

void mark_presented(const Canvas& canvas, const Chart& chart, const Dataset& dataset,
                    const Snapshot& moment) {
  if (moment.presented.size() > kFewPatterns) return;
  for (const std::size_t pattern : moment.presented)
    frame_presented(canvas, place_of(chart, dataset.coding, dataset.train.inputs.row(pattern)));
}

void frame_presented(const Canvas& canvas, Point place) {
  canvas.add(Box{centered(place, 38, 38), Stroke{canvas.theme.ink, 2}});
}

LegendEntry presented_entry(const Theme& theme) {
  return {.label = "just presented", .mark = Mark{theme.ink, 7, false, Marker::square}};
}

}  // namespace mlpviz
