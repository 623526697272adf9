#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/numbers.h"
#include "core/scene/typography.h"
#include "core/views/common/activity.h"
#include "core/views/common/naming.h"
#include "core/views/common/patterns.h"

namespace mlpviz {
namespace {

constexpr double kLargestActivityCell = 34;
constexpr double kLeastNamedCell = 14;
constexpr double kBlockFoot = 38;
constexpr double kActivityValueWidth = 56;
constexpr Font kActivityNameFont{13, Weight::bold};

class Blocks {
 public:
  Blocks(const ViewContext& context, const Canvas& canvas, Rect body, ActivityScales scales)
      : coding_(context.dataset().coding), scales_(std::move(scales)) {
    const Network& network = context.network();
    body.height -= kBlockFoot;
    const std::vector<std::size_t> widths = network.widths();
    const auto hidden = static_cast<double>(widths.size() - 2);
    const double gap = std::min(0.045 * body.width, 0.14 * body.width / (hidden + 1));
    const double end_room = (hidden == 0 ? 0.45 : hidden > 4 ? 0.2 : 0.27) * body.width;

    std::vector<std::string> outputs;
    outputs.reserve(network.outputs());
    for (std::size_t neuron = 0; neuron < network.outputs(); ++neuron)
      outputs.push_back(neuron_name(coding_, network, network.layers.size() - 1, neuron));
    const std::vector<std::string> inputs = input_names(coding_, network);
    const Rect end{0, body.y, end_room, body.height};
    blocks_.push_back(coding_.image ? block_in(end, coding_.image->width, coding_.image->height, end.width)
                                    : end_block(canvas, end, inputs, false));
    const Block last = redraws_image() ? blocks_.front() : end_block(canvas, end, outputs, true);
    const double middle = body.width - blocks_.front().span.length() - last.span.length() - gap;
    for (std::size_t tier = 1; tier + 1 < widths.size(); ++tier)
      blocks_.push_back(grid_block({0, body.y, middle / hidden - gap, body.height}, widths[tier]));
    blocks_.push_back(last);
    spread_over(body);
    draw_names(canvas, blocks_.front(), inputs, blocks_.front().span.low);
    draw_names(canvas, blocks_.back(), outputs, blocks_.back().rect.right() + 8);
    draw_notes(canvas, network, body);
  }

  void operator()(const Canvas& canvas, const Activity& activity) const {
    for (std::size_t tier = 0; tier < blocks_.size(); ++tier) {
      const Block& block = blocks_[tier];
      const bool picture =
          tier == 0 ? coding_.image.has_value() : tier + 1 == blocks_.size() && redraws_image();
      Cells cells{block.rect, block.columns, {}};
      for (const float value : activity.values[tier]) {
        const double share = scales_[tier].share(value);
        cells.colors.push_back(picture ? mixed({0, 0, 0}, {255, 255, 255}, share)
                                       : brightness(canvas.theme, share));
      }
      cells.colors.resize(block.columns * block.rows, Color{0, 0, 0, 0});
      canvas.add(std::move(cells));
      if (!picture) draw_joints(canvas, block);
      if (block.name_room > 0) draw_values(canvas, activity, tier);
    }
  }

 private:
  struct Block {
    Rect rect;
    std::size_t columns = 1;
    std::size_t rows = 1;
    double name_room = 0;  // beside a single column, which then has numbers too
    Interval span = {};    // left and right, with names and numbers

    double cell() const { return rect.height / static_cast<double>(rows); }
    double row_middle(std::size_t row) const { return rect.y + cell() * (static_cast<double>(row) + 0.5); }
  };

  static Block block_in(const Rect& slot, std::size_t columns, std::size_t rows, double largest_cell) {
    const auto across = static_cast<double>(columns);
    const auto down = static_cast<double>(rows);
    double cell = std::min({slot.width / across, slot.height / down, largest_cell});
    if (cell >= 5) cell = std::floor(cell);
    const Rect rect = centered(slot.center(), cell * across, cell * down);
    return {{std::round(rect.x), std::round(rect.y), rect.width, rect.height},
            columns,
            rows,
            {},
            {rect.x, rect.right()}};
  }

  // With equal gaps, in the middle.
  void spread_over(const Rect& body) {
    double spare = body.width;
    for (const Block& block : blocks_) spare -= block.span.length();
    const auto gaps = static_cast<double>(blocks_.size() - 1);
    const double gap = std::min(spare / gaps, 110.0);
    double left = body.x + (spare - gaps * gap) / 2;
    for (Block& block : blocks_) {
      block.rect.x = std::round(block.rect.x + left - block.span.low);
      block.span = {left, left + block.span.length()};
      left = block.span.high + gap;
    }
  }

  bool redraws_image() const { return coding_.image && coding_.autoencodes; }

  // The largest cells, and full rows if that costs little.
  static Block grid_block(const Rect& slot, std::size_t neurons) {
    const auto with = [&](std::size_t columns) {
      return block_in(slot, columns, (neurons + columns - 1) / columns, kLargestActivityCell);
    };
    const auto merit = [&](std::size_t columns) {
      return with(columns).cell() * (neurons % columns == 0 ? 1.5 : 1);
    };
    std::size_t best = 1;
    for (std::size_t columns = 2; columns <= neurons; ++columns)
      if (merit(columns) > merit(best)) best = columns;
    return with(best);
  }

  // The inputs or the outputs: a column with names and numbers, if these fit.
  static Block end_block(const Canvas& canvas, const Rect& slot, const std::vector<std::string>& names,
                         bool outputs) {
    if (kLeastNamedCell * static_cast<double>(names.size()) > slot.height)
      return grid_block(slot, names.size());
    Block block = block_in(slot, 1, names.size(), std::min(kLargestActivityCell, 0.2 * slot.width));
    double name_room = 0;
    for (const std::string& name : names)
      name_room = std::max(name_room, canvas.measure.width(name, kActivityNameFont));
    const double figures = kActivityValueWidth + 4;
    block.name_room = std::max(std::min(name_room, 1.35 * slot.width - block.rect.width - figures), 14.0);
    (outputs ? block.span.high : block.span.low) += (outputs ? 1 : -1) * (block.name_room + figures);
    return block;
  }

  static void draw_names(const Canvas& canvas, const Block& block, const std::vector<std::string>& names,
                         double x) {
    for (std::size_t row = 0; block.name_room > 0 && row < names.size(); ++row)
      canvas.add(Text{canvas.fitted(names[row], kActivityNameFont, block.name_room),
                      {x, block.row_middle(row)},
                      kActivityNameFont,
                      canvas.theme.ink});
  }

  // Below each block its size and its scale, and an arrow on to the next.
  void draw_notes(const Canvas& canvas, const Network& network, const Rect& body) const {
    double bottom = 0;
    for (const Block& block : blocks_) bottom = std::max(bottom, block.rect.bottom());
    for (std::size_t tier = 0; tier < blocks_.size(); ++tier) {
      const Interval& span = blocks_[tier].span;
      const bool last = tier + 1 == blocks_.size();
      const double before = tier == 0 ? body.x - 10 : (blocks_[tier - 1].span.high + span.low) / 2;
      const double after = last ? body.right() + 10 : (span.high + blocks_[tier + 1].span.low) / 2;
      const auto write = [&](const std::vector<std::string>& choices, double y, Color color) {
        for (const std::string& text : choices) {
          const double half = canvas.measure.width(text, kNoteFont) / 2 + 2;
          if (2 * half > after - before) continue;
          const double x = std::clamp(span.middle(), before + half, after - half);
          return canvas.add(Text{text, {x, y}, kNoteFont, color, Align::center});
        }
      };
      const std::string count = grouped_text(network.widths()[tier]);
      const std::string kind = tier > 0        ? name_of(network.layers[tier - 1].activation)
                               : coding_.image ? "pixels"
                                               : "inputs";
      write({fmt::format("{} {}", count, kind), count}, bottom + 14, canvas.theme.ink);
      if (tier > 0 && !last)
        write(
            {fmt::format("{} to {}", figure_text(scales_[tier].low, 2), figure_text(scales_[tier].high, 2))},
            bottom + 31, canvas.theme.muted);
      if (!last && after - span.high >= 9) {
        const double half = std::min(after - span.high - 3, 16.0);
        canvas.arrow({after - half, body.center().y}, {after + half, body.center().y},
                     {canvas.theme.muted, 1.5});
      }
    }
  }

  static void draw_joints(const Canvas& canvas, const Block& block) {
    const Rect& rect = block.rect;
    const double cell = block.cell();
    std::vector<Polyline> joints;
    for (std::size_t row = 0; cell >= 6 && row <= block.rows; ++row) {
      const double y = rect.y + cell * static_cast<double>(row) + 0.5;
      joints.push_back({{rect.x, y}, {rect.right(), y}});
    }
    for (std::size_t column = 0; cell >= 6 && column <= block.columns; ++column) {
      const double x = rect.x + cell * static_cast<double>(column) + 0.5;
      joints.push_back({{x, rect.y}, {x, rect.bottom()}});
    }
    canvas.lines(std::move(joints), {canvas.theme.greyscale ? canvas.theme.faint : canvas.theme.background});
  }

  // Among classes, the one decided on is framed.
  void draw_values(const Canvas& canvas, const Activity& activity, std::size_t tier) const {
    const Block& block = blocks_[tier];
    const double x = tier == 0 ? block.rect.x - 6 : block.span.high - 2;
    for (std::size_t row = 0; row < block.rows; ++row) {
      Text value{value_text(coding_, activity, tier, row),
                 {x, block.row_middle(row)},
                 kNoteFont,
                 canvas.theme.muted,
                 Align::right};
      value.font.size *= std::min((kActivityValueWidth - 4) / canvas.bounds(value).width, 1.0);
      if (value.font.size >= kLeastFontSize) canvas.add(std::move(value));
    }
    if (tier == 0 || block.rows != coding_.classes.size()) return;
    const double y = block.row_middle(class_of(coding_, activity.values[tier]));
    canvas.add(Box{centered({block.span.middle() + 2, y + 0.5}, block.span.length() + 4, block.cell() + 1),
                   Stroke{canvas.theme.ink, 1.5}});
  }

  const Coding& coding_;
  ActivityScales scales_;
  std::vector<Block> blocks_;  // one a tier
};

}  // namespace

ActivityPainter activity_blocks(const ViewContext& context, const Canvas& canvas, const Rect& body,
                                const ActivityScales& scales) {
  return Blocks(context, canvas, body, scales);
}

}  // namespace mlpviz
