#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/numbers.h"
#include "core/scene/typography.h"
#include "core/views/common/naming.h"
#include "core/views/common/patterns.h"
#include "core/views/view.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr double kLeastRowHeight = 17;
constexpr double kOutputValueWidth = 56;
constexpr std::size_t kMostBars = 12;  // in a row

// The inputs themselves if they are few, else the pattern's number.
std::string pattern_label(const Dataset& dataset, std::size_t pattern, bool roomy) {
  const std::vector<Column>& inputs = dataset.coding.inputs;
  const bool listable =
      !dataset.coding.image &&
      inputs.size() <= (dataset.truth_table ? 8
                        : roomy             ? 2
                                            : 1) &&
      std::ranges::all_of(inputs, [](const Column& column) { return column.categories.empty(); });
  if (!listable) return "#" + grouped_text(pattern + 1);
  const bool bit_string =
      inputs.size() > 4 && input_extent(dataset, 0).low == 0 && input_extent(dataset, 0).high == 1;
  std::string label;
  for (std::size_t column = 0; column < inputs.size(); ++column) {
    if (column > 0 && !bit_string) label += dataset.truth_table ? " " : ", ";
    label += figure_text(inputs[column].scaling.to_user(dataset.train.inputs.at(pattern, column)));
  }
  return label;
}

// A row for each pattern, with a bar for each output and a tick at its target.
class OutputsPanel {
 public:
  OutputsPanel(const ViewContext& context, const Canvas& canvas)
      : dataset_(context.dataset()), bars_(std::min(context.network().outputs(), kMostBars)) {
    const std::size_t all = dataset_.train.size();
    Names names;
    double widest = 0;
    for (std::size_t output = 0; bars_ > 1 && output < bars_; ++output) {
      names.push_back(
          neuron_name(dataset_.coding, context.network(), context.network().layers.size() - 1, output));
      widest = std::max(widest, canvas.measure.width(names.back(), kNoteFont));
    }
    const bool upright = widest > 0.6 * context.area.width / static_cast<double>(bars_) - 4;
    const double header = names.empty() ? 0 : upright ? std::min(widest, 0.3 * context.area.height) + 4 : 16;
    const double room = context.area.height - 30 - header;
    const std::size_t most_rows = static_cast<std::size_t>(std::max(room / kLeastRowHeight, 1.0));
    const std::size_t columns = all > most_rows && bars_ == 1 && context.area.width >= 560 ? 2 : 1;
    shown_ = sample_of(all, std::min(most_rows * columns, 2 * kFewPatterns));
    patterns_ = dataset_.train.subset(shown_);

    const std::string title =
        shown_.size() < all ? fmt::format("Outputs, {} of {}", shown_.size(), grouped_text(all)) : "Outputs";
    Rect body = draw_caption(canvas, context.area, title, {{"|  target"}});
    const double rows = std::ceil(static_cast<double>(shown_.size()) / static_cast<double>(columns));
    body = {body.x, body.y + header, body.width, std::min(body.height - header, 46 * rows)};
    rows_ = grid_cells(body, shown_.size(), columns, {28, 0});
    font_ = rows_.front().height >= 24 ? kLabelFont : kNoteFont;
    for (std::size_t output = 0; output < bars_; ++output)
      axes_.push_back(bar_axis(context.network(), output));
    draw_rows(canvas);
    for (std::size_t output = 0; output < names.size(); ++output) {
      const Rect bar = track(0, output);
      canvas.add(Text{canvas.fitted(names[output], kNoteFont, upright ? header - 3 : slot_width() - 2),
                      {bar.center().x, body.y - (upright ? 3 : 10)},
                      kNoteFont,
                      canvas.theme.muted,
                      upright ? Align::left : Align::center,
                      upright});
    }
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    const Matrix outputs = outputs_of(moment.network, patterns_.inputs);
    for (std::size_t row = 0; row < shown_.size(); ++row) {
      for (std::size_t output = 0; output < bars_; ++output) {
        const Rect bar = track(row, output);
        const Axis& axis = axes_[output];
        const auto x_of = [&](double value) {
          return bar.x + bar.width * std::clamp(axis.share(value), 0.0, 1.0);
        };
        const Scaling scaling = output_scaling(dataset_.coding, output);
        const double value = scaling.to_user(outputs.at(row, output));
        if (!std::isfinite(value)) continue;
        const double start = std::min(x_of(0), x_of(value));
        canvas.add(
            Box{.rect = {start, bar.y, std::abs(x_of(value) - x_of(0)), bar.height}, .fill = colors_[row]});
        const double target = std::round(x_of(scaling.to_user(patterns_.targets.at(row, output))));
        canvas.add(
            Box{.rect = centered({target, bar.center().y}, 2, 1.55 * bar.height), .fill = canvas.theme.ink});
        if (with_values())
          canvas.add(Text{fixed_text(value, std::abs(value) < 10 ? 3 : 2),
                          {bar.right() + kOutputValueWidth, bar.center().y},
                          font_,
                          canvas.theme.ink,
                          Align::right});
      }
      if (moment.presented.size() == 1 && moment.presented.front() == shown_[row])
        canvas.add(Box{{rows_[row].x - 5, rows_[row].y, rows_[row].width + 11, rows_[row].height},
                       Stroke{canvas.theme.ink, 1.5}});
    }
  }

 private:
  Axis bar_axis(const Network& network, std::size_t output) const {
    const Interval range = range_of(network.layers.back().activation);
    const Scaling scaling = output_scaling(dataset_.coding, output);
    if (std::isfinite(range.length())) return {scaling.to_user(range.low), scaling.to_user(range.high)};
    return linear_axis(target_extent(dataset_, output), 0.15);
  }

  double slot_width() const { return (rows_.front().width - label_width_) / static_cast<double>(bars_); }
  bool with_values() const { return slot_width() >= 2 * kOutputValueWidth; }

  Rect track(std::size_t row, std::size_t output) const {
    const Rect& cell = rows_[row];
    const double height = std::round(std::min(0.45 * cell.height, 17.0));
    return {std::round(cell.x + label_width_ + slot_width() * static_cast<double>(output) + 10),
            std::round(cell.center().y - height / 2),
            std::floor(std::max(slot_width() - 10 - (with_values() ? kOutputValueWidth : 0), 2.0)), height};
  }

  void draw_rows(const Canvas& canvas) {
    colors_.resize(shown_.size());
    for (const MarkGroup& group : mark_groups(dataset_, patterns_, canvas.theme)) {
      for (const std::size_t row : group.members) {
        const Rect& cell = rows_[row];
        Mark mark = group.mark;
        mark.radius = std::min(0.3 * cell.height, 7.5);
        canvas.marks({{cell.x + 9, cell.center().y}}, mark);
        colors_[row] = canvas.theme.greyscale ? canvas.theme.tint(canvas.theme.ink, 0.5) : mark.color;
        const Text label{canvas.fitted(pattern_label(dataset_, shown_[row], 0.36 * cell.width >= 140), font_,
                                       0.36 * cell.width),
                         {cell.x + 27, cell.center().y},
                         font_,
                         canvas.theme.ink};
        label_width_ = std::max(label_width_, canvas.bounds(label).right() - cell.x + 6);
        canvas.add(label);
      }
    }
    for (std::size_t row = 0; row < shown_.size(); ++row)
      for (std::size_t output = 0; output < bars_; ++output)
        canvas.add(Box{.rect = track(row, output), .fill = canvas.theme.grid});
  }

  const Dataset& dataset_;
  std::size_t bars_;
  std::vector<std::size_t> shown_;
  Patterns patterns_;
  std::vector<Rect> rows_;
  std::vector<Axis> axes_;
  std::vector<Color> colors_;
  Font font_;
  double label_width_ = 0;
};

SizeHint outputs_size_hint(const Subject& subject) {
  if (subject.network.outputs() > 3) return {.weight = 1.3, .narrowest = 1.2, .widest = 2.5};
  if (subject.dataset.train.size() <= 4)
    return {.weight = 0.3, .narrowest = 1.5, .widest = 3.5, .strip = true};
  return {.weight = 0.9, .narrowest = 0.7, .widest = 1.5};
}

}  // namespace

extern const View kOutputsView{"outputs", always_applies, outputs_size_hint, prepared<OutputsPanel>};

}  // namespace mlpviz
