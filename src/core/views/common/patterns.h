// Drawing patterns as points, and thinning them where they are many.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "core/scene/axis.h"
#include "core/scene/legend.h"
#include "core/views/view.h"
#include "mlpviz/dataset.h"
#include "mlpviz/results.h"

namespace mlpviz {

// Up to this many, each pattern is shown as an individual.
inline constexpr std::size_t kFewPatterns = 16;

// All indices below `count`, or `most` of them, spread evenly and always the same. They rise.
std::vector<std::size_t> sample_of(std::size_t count, std::size_t most);
Patterns sample_of(const Patterns& patterns, std::size_t most);

// At most `most` networks along the run, the first and the last among them.
std::vector<const Network*> networks_along(const History& history, std::size_t most);

std::string class_name(const Coding& coding, std::size_t index);
inline std::size_t class_count(const Coding& coding) {
  return std::max<std::size_t>(coding.classes.size(), 2);
}

// Refuses all but `count` input columns of numbers; features do not count.
Obstacle needs_inputs(const Subject& subject, std::size_t count);

// Over the training and test patterns, in the user's units.
Extent input_extent(const Dataset& dataset, std::size_t column);
Extent target_extent(const Dataset& dataset, std::size_t output);
Axis input_axis(const Dataset& dataset, std::size_t column);

Matrix network_inputs_at(const Dataset& dataset, const InputPoints& points);

// How an output becomes a value in the user's units; a class's output stays as it is.
Scaling output_scaling(const Coding& coding, std::size_t output);

// Patterns that look alike.
struct MarkGroup {
  Mark mark;
  std::vector<std::size_t> members;
  std::string label;  // for a legend, if they need one
};

// A few patterns each get their own mark, solid for 1 and ringed for 0. Others are marked by class or value.
std::vector<MarkGroup> mark_groups(const Dataset& dataset, const Patterns& patterns, const Theme& theme);
// An autoencoder's training patterns, by the classes that they had.
std::vector<MarkGroup> label_groups(const Dataset::Labels& labels, std::span<const std::size_t> shown,
                                    const Theme& theme);
Mark class_mark(const Coding& coding, std::size_t index, std::size_t patterns, const Theme& theme);
Legend legend_of(const std::vector<MarkGroup>& groups);

// Marks each pattern at its place, if that is in `plot`. Of a few patterns, those that coincide are nested.
void draw_patterns(const Canvas& canvas, const std::vector<MarkGroup>& groups,
                   const std::vector<Point>& places, const Rect& plot);

}  // namespace mlpviz
