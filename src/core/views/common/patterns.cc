#include "core/views/common/patterns.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/scene/typography.h"

namespace mlpviz {
namespace {

constexpr std::size_t kValueGroups = 10;

Extent column_extent(const Dataset& dataset, Matrix Patterns::* values, std::size_t column,
                     const Scaling& scaling) {
  Extent extent;
  for (const Patterns* part : dataset.parts())
    for (std::size_t row = 0; row < part->size(); ++row) extent.include((part->*values).at(row, column));
  return {scaling.to_user(extent.low), scaling.to_user(extent.high)};
}

double mark_radius(std::size_t patterns) {
  if (patterns <= kFewPatterns) return patterns <= 4 ? 10 : 8;
  return std::clamp(14 / std::pow(static_cast<double>(patterns), 0.25), 2.4, 5.0);
}

// A colour means a class wherever there are classes, so the outline tells their few patterns apart.
Mark own_mark(const Coding& coding, const Patterns& patterns, std::size_t pattern, const Theme& theme) {
  const std::span<const float> targets = patterns.targets.row(pattern);
  Mark mark{theme.series(pattern), mark_radius(patterns.size()), true,
            theme.greyscale ? marker_of(pattern) : Marker::circle};
  if (coding.task == Task::regress) return mark;
  const auto is_on = [&](float target) { return target >= coding.target_levels.middle(); };
  if (targets.size() > 2 && std::ranges::count_if(targets, is_on) != 1) return mark;
  const auto class_at = [&](std::size_t place) {
    return targets.size() > 2 ? largest_place(patterns.targets.row(place))
                              : class_of(coding, patterns.targets.row(place));
  };
  std::size_t rank = 0;
  for (std::size_t earlier = 0; earlier < pattern; ++earlier)
    rank += class_at(earlier) == class_at(pattern) ? 1 : 0;
  mark.color = theme.series(class_at(pattern));
  mark.solid = targets.size() > 2 || class_at(pattern) == 1;
  if (!theme.greyscale || targets.size() <= 2) mark.marker = marker_of(patterns.size() <= 4 ? pattern : rank);
  return mark;
}

// An earlier mark grows as later ones close in, so that it shows around them and nothing jumps.
void draw_nested(const Canvas& canvas, std::vector<std::pair<Point, Mark>> marks) {
  for (std::size_t index = marks.size(); index-- > 0;) {
    Mark& mark = marks[index].second;
    const double own = mark.radius;
    for (std::size_t later = index + 1; later < marks.size(); ++later) {
      const double closeness = std::min(2 - 2 * length(marks[later].first - marks[index].first) / own, 1.0);
      const double step = marks.size() <= 4 ? 4.5 : 3;
      mark.radius = std::max(mark.radius, own + closeness * (marks[later].second.radius + step - own));
    }
  }
  for (const auto& [place, mark] : marks) {
    canvas.marks({place}, {canvas.theme.background, mark.radius + 1.3, true, mark.marker});
    canvas.marks({place}, mark);
  }
}

}  // namespace

std::vector<std::size_t> sample_of(std::size_t count, std::size_t most) {
  std::vector<std::size_t> chosen(std::min(count, most));
  // One at random from each stretch, because a fixed stride could fall in step with the data.
  Random random(1, Stream::projection);
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    const std::size_t start = index * count / chosen.size();
    chosen[index] = start + random.below((index + 1) * count / chosen.size() - start);
  }
  return chosen;
}

Patterns sample_of(const Patterns& patterns, std::size_t most) {
  return patterns.subset(sample_of(patterns.size(), most));
}

std::vector<const Network*> networks_along(const History& history, std::size_t most) {
  std::vector<const Network*> networks;
  for (const std::size_t index : evenly_spaced(history.path.size(), most - 1))
    networks.push_back(&history.path[index].network);
  networks.push_back(&history.outcome.last.network);
  return networks;
}

std::string class_name(const Coding& coding, std::size_t index) {
  const std::string name = coding.classes.empty() ? std::to_string(index) : coding.classes[index];
  const bool needs_column = class_count(coding) == 2 && name.find_first_not_of("-.0123456789") == name.npos;
  return needs_column ? fmt::format("{} = {}", symbol_text(coding.targets.front().name), name) : name;
}

Obstacle needs_inputs(const Subject& subject, std::size_t count) {
  const std::vector<Column>& inputs = subject.dataset.coding.inputs;
  const std::string needed = count == 1 ? "one input" : fmt::format("{} inputs", count);
  if (subject.dataset.coding.image) return fmt::format("needs {}, not an image", needed);
  if (inputs.size() != count) return fmt::format("needs {}, and the data has {}", needed, inputs.size());
  for (const Column& column : inputs)
    if (!column.categories.empty()) return fmt::format("needs numbers, and '{}' holds text", column.name);
  return std::nullopt;
}

Extent input_extent(const Dataset& dataset, std::size_t column) {
  return column_extent(dataset, &Patterns::inputs, column, dataset.coding.inputs[column].scaling);
}

Extent target_extent(const Dataset& dataset, std::size_t output) {
  return column_extent(dataset, &Patterns::targets, output, output_scaling(dataset.coding, output));
}

Axis input_axis(const Dataset& dataset, std::size_t column) {
  const Column& input = dataset.coding.inputs[column];
  const bool roomy = dataset.train.size() <= kFewPatterns && dataset.coding.inputs.size() > 1;
  Axis axis = linear_axis(input_extent(dataset, column), roomy ? 0.25 : 0.04, symbol_text(input.name));
  axis.dates = input.is_date;
  return axis;
}

Matrix network_inputs_at(const Dataset& dataset, const InputPoints& points) {
  const std::size_t count = points.front().size();
  if (dataset.network_inputs) {
    Matrix inputs = dataset.network_inputs(points);
    if (inputs.rows != count) refuse("network_inputs gives {} rows for {} points", inputs.rows, count);
    return inputs;
  }
  Matrix inputs = Matrix::zeros(count, points.size());
  for (std::size_t column = 0; column < inputs.columns; ++column) {
    const Scaling& scaling = dataset.coding.inputs[column].scaling;
    for (std::size_t row = 0; row < count; ++row)
      inputs.at(row, column) = static_cast<float>(scaling.to_network(points[column][row]));
  }
  return inputs;
}

Scaling output_scaling(const Coding& coding, std::size_t output) {
  return coding.task == Task::regress ? coding.targets[output].scaling : Scaling{};
}

Mark class_mark(const Coding& coding, std::size_t index, std::size_t patterns, const Theme& theme) {
  Mark mark{theme.series(index), mark_radius(patterns)};
  if (class_count(coding) > 2) mark.marker = marker_of(index);
  if (theme.greyscale) mark.solid = index % 2 == 1;
  if (!mark.solid) mark.radius += 0.5;
  return mark;
}

std::vector<MarkGroup> mark_groups(const Dataset& dataset, const Patterns& patterns, const Theme& theme) {
  const Coding& coding = dataset.coding;
  std::vector<MarkGroup> groups;
  if (patterns.size() <= 4 || (dataset.truth_table && patterns.size() <= kFewPatterns)) {
    for (std::size_t pattern = 0; pattern < patterns.size(); ++pattern)
      groups.push_back({own_mark(coding, patterns, pattern, theme), {pattern}, {}});
  } else if (coding.task == Task::classify) {
    for (std::size_t index = 0; index < class_count(coding); ++index)
      groups.push_back({class_mark(coding, index, patterns.size(), theme), {}, class_name(coding, index)});
    if (groups.size() == 2) groups.front().mark.solid = false;
    for (std::size_t pattern = 0; pattern < patterns.size(); ++pattern)
      groups[class_of(coding, patterns.targets.row(pattern))].members.push_back(pattern);
  } else {
    const Axis values = linear_axis(target_extent(dataset, 0), 0);
    for (std::size_t group = 0; group < kValueGroups; ++group) {
      const double share = static_cast<double>(group) / (kValueGroups - 1);
      groups.push_back({{theme.ramp(0.25 + 0.75 * share), mark_radius(patterns.size())}, {}, {}});
    }
    groups.front().label = "low " + symbol_text(coding.targets.front().name);
    groups.back().label = "high";
    for (std::size_t pattern = 0; pattern < patterns.size(); ++pattern) {
      const double share = values.share(output_scaling(coding, 0).to_user(patterns.targets.at(pattern, 0)));
      groups[static_cast<std::size_t>(std::clamp(share, 0.0, 0.999) * kValueGroups)].members.push_back(
          pattern);
    }
  }
  return groups;
}

std::vector<MarkGroup> label_groups(const Dataset::Labels& labels, std::span<const std::size_t> shown,
                                    const Theme& theme) {
  std::vector<MarkGroup> groups;
  groups.reserve(labels.names.size());
  for (std::size_t index = 0; index < labels.names.size(); ++index)
    groups.push_back(
        {{theme.series(index), mark_radius(shown.size()), true, marker_of(index)}, {}, labels.names[index]});
  for (std::size_t place = 0; place < shown.size(); ++place)
    groups.at(labels.of_patterns.at(shown[place])).members.push_back(place);
  return groups;
}

Legend legend_of(const std::vector<MarkGroup>& groups) {
  Legend legend;
  for (const MarkGroup& group : groups) {
    if (group.label.empty()) continue;
    legend.push_back({.label = group.label, .mark = group.mark});
    legend.back().mark->radius = 4.5;
  }
  return legend;
}

void draw_patterns(const Canvas& canvas, const std::vector<MarkGroup>& groups,
                   const std::vector<Point>& places, const Rect& plot) {
  std::vector<std::pair<Point, Mark>> few;
  for (const MarkGroup& group : groups) {
    std::vector<Point> centers;
    for (const std::size_t pattern : group.members)
      if (contains(plot, places[pattern])) centers.push_back(places[pattern]);
    if (places.size() > kFewPatterns) {
      Mark mark = group.mark;
      mark.radius *= std::clamp(plot.width / 460, 0.65, 1.0);
      canvas.marks(std::move(centers), mark);
    } else {
      for (const Point center : centers) few.emplace_back(center, group.mark);
    }
  }
  draw_nested(canvas, std::move(few));
}

}  // namespace mlpviz
