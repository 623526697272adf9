#include "core/views/common/separation.h"

#include <algorithm>
#include <cmath>

#include "core/model/answer.h"
#include "core/scene/typography.h"
#include "core/views/common/naming.h"
#include "core/views/common/patterns.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostLines = 64;
constexpr std::size_t kMostNamedLines = 4;
constexpr std::size_t kMostArrows = 16;

PlanarSum operator-(const PlanarSum& a, const PlanarSum& b) {
  return {a.per_x - b.per_x, a.per_y - b.per_y, a.at_origin - b.at_origin};
}

// Where in the picture the sum equals `level`. The normal points to larger sums.
Line level_line(const Chart& chart, const PlanarSum& sum, double level) {
  const Point normal{sum.per_x * (chart.x.high - chart.x.low) / chart.plot.width,
                     -sum.per_y * (chart.y.high - chart.y.low) / chart.plot.height};
  const double at_corner = sum.at_origin + sum.per_x * chart.x.low + sum.per_y * chart.y.high;
  return {normal, level - at_corner + dot(normal, {chart.plot.x, chart.plot.y})};
}

// The part of the segment on the side to which the line's normal points.
std::optional<Segment> beyond(Segment segment, const Line& line) {
  const double from = dot(line.normal, segment.from) - line.offset;
  const double to = dot(line.normal, segment.to) - line.offset;
  if (from < 0 && to < 0) return std::nullopt;
  if (from < 0 || to < 0)
    (from < 0 ? segment.from : segment.to) = between(segment.from, segment.to, from / (from - to));
  return segment;
}

std::vector<Polyline> class_borders(const Chart& chart, const std::vector<PlanarSum>& sums) {
  std::vector<Polyline> borders;
  for (std::size_t one = 0; one < sums.size(); ++one) {
    for (std::size_t other = one + 1; other < sums.size(); ++other) {
      auto border = clipped(level_line(chart, sums[one] - sums[other], 0), chart.plot);
      for (std::size_t third = 0; border && third < sums.size(); ++third)
        if (third != one && third != other)
          border = beyond(*border, level_line(chart, sums[one] - sums[third], 0));
      if (border) borders.push_back({border->from, border->to});
    }
  }
  return borders;
}

std::vector<Polyline> paler_contours(const Chart& chart, const PlanarSum& sum, const Levels& levels) {
  std::vector<Polyline> lines;
  for (const double level : levels.tenths) {
    if (std::abs(level - levels.separating) < 1e-6) continue;
    if (const auto part = clipped(level_line(chart, sum, level), chart.plot))
      lines.push_back({part->from, part->to});
  }
  return lines;
}

void draw_remark(const Canvas& canvas, const Rect& plot, const std::string& words, Color color) {
  canvas.label({canvas.fitted(words, kNoteFont, plot.width),
                {plot.center().x, plot.y + 14},
                kNoteFont,
                color,
                Align::center});
}

// A line that misses the plot is named. All that a step shows is its line, so that gets a dashed stand-in,
// just inside the edge beyond which it lies.
void draw_far_line(const Canvas& canvas, const Rect& plot, const Line& line, Stroke stroke, bool step) {
  const auto say = [&](const std::string& words) { draw_remark(canvas, plot, words, stroke.color); };
  if (length(line.normal) == 0) return say("no line: weights of 0");
  if (!step) return say("line out of view");
  const Point outward = std::copysign(1.0, line.offset - dot(line.normal, plot.center())) * unit(line.normal);
  const double to_corner = (std::abs(outward.x) * plot.width + std::abs(outward.y) * plot.height) / 2;
  const auto part = clipped(Line{outward, dot(outward, plot.center()) + 0.8 * to_corner}, plot);
  if (!part) return;
  stroke.dashes = {7, 7};
  canvas.line(part->from, part->to, stroke);
  say("the line lies further out");
}

}  // namespace

Separation::Separation(const Dataset& dataset, const Network& network, std::size_t layer,
                       const Theme& theme) {
  const Coding& coding = dataset.coding;
  const Layer& neurons = network.layers[layer];
  const bool is_output = layer + 1 == network.layers.size();
  steps_ = neurons.activation == Activation::step;
  // The sums of steps say nothing of which output is the largest, so each keeps its own line.
  competing_ = is_output && outputs_compete(coding, network) && !steps_;
  levels_ = is_output ? output_levels(competing_ ? Activation::softmax : neurons.activation, dataset)
                      : hidden_levels(neurons.activation);
  contours_ = neurons.neurons() <= (theme.greyscale ? 2 : kMostNamedLines);
  const std::size_t count = is_output && coding.task == Task::regress ? 1 : neurons.neurons();
  for (std::size_t neuron = 0; neuron < std::min(count, kMostLines); ++neuron) {
    names_.push_back(neuron_name(coding, network, layer, neuron));
    const double width = count <= kMostNamedLines ? 2.6 : count <= kMostArrows ? 1.8 : 1;
    strokes_.push_back(theme.line(neuron_color(theme, network, layer, neuron), neuron, width));
  }
  if (competing_) strokes_.assign(count, {theme.ink, 2});
}

void Separation::draw(const Canvas& canvas, const Chart& chart, const std::vector<PlanarSum>& sums) const {
  const auto pale = [&](std::size_t neuron) {
    return Stroke{canvas.theme.tint(strokes_[neuron].color, 0.3)};
  };
  if (competing_) {
    if (sums.size() == 2) canvas.lines(paler_contours(chart, sums[1] - sums[0], levels_), pale(0));
    return canvas.lines(class_borders(chart, sums), strokes_.front());
  }
  for (std::size_t neuron = 0; contours_ && neuron < neurons(); ++neuron)
    canvas.lines(paler_contours(chart, sums[neuron], levels_), pale(neuron));
  std::vector<Text> labels;
  std::size_t in_view = 0;
  for (std::size_t neuron = 0; neuron < neurons(); ++neuron) {
    const Line line = level_line(chart, sums[neuron], levels_.separating);
    const auto part = clipped(line, chart.plot);
    const Stroke& stroke = strokes_[neuron];
    if (!part && neurons() == 1) draw_far_line(canvas, chart.plot, line, stroke, steps_);
    if (!part) continue;
    ++in_view;
    canvas.line(part->from, part->to, stroke);
    // Each arrow has its own place along its line, so that those of lines that coincide stay apart.
    const double share = 0.25 + 0.5 * (static_cast<double>(neuron) + 0.5) / static_cast<double>(neurons());
    const Point foot = between(part->from, part->to, share);
    const double reach = neurons() <= kMostNamedLines ? 28 : 18;
    if (neurons() > kMostArrows || !contains(chart.plot, foot + 0.5 * reach * unit(line.normal))) continue;
    canvas.arrow(foot, foot + reach * unit(line.normal), {stroke.color, 0.8 * stroke.width});
    const Text name{names_[neuron], foot + (reach + 12) * unit(line.normal), kLabelFont, stroke.color,
                    Align::center};
    const Rect covered = canvas.bounds(name);
    const bool free = std::ranges::none_of(
        labels, [&](const Text& other) { return overlap(canvas.bounds(other), covered); });
    if (neurons() <= kMostNamedLines && covered.width < 26 && contains(inset(chart.plot, 9), name.anchor) &&
        free)
      labels.push_back(name);
  }
  for (Text& label : labels) canvas.add(std::move(label));
  if (in_view == 0 && neurons() > 1) draw_remark(canvas, chart.plot, "lines out of view", canvas.theme.muted);
}

}  // namespace mlpviz
