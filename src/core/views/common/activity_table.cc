#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/views/common/activity.h"
#include "core/views/common/patterns.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr double kLeastTableCell = 12;
constexpr double kTableTierGap = 10;
constexpr double kTableNumberRoom = 24;
constexpr double kTableHeader = 22;
constexpr double kTableMargin = 30;

struct ActivityTable {
  const Patterns& patterns;
  ActivityScales scales;
  Point cell;  // its width and height
  std::vector<Rect> tiers = {};

  double row_top(std::size_t row) const { return tiers.front().y + cell.y * static_cast<double>(row); }

  void operator()(const Canvas& canvas, const Activity& activity) const {
    std::optional<Stroke> rim;  // white cells need one
    if (canvas.theme.greyscale) rim = Stroke{canvas.theme.faint};
    const std::vector<Signals> signals = signals_of(activity.network, patterns.inputs);
    for (std::size_t tier = 0; tier < tiers.size(); ++tier) {
      const Matrix& values = tier == 0 ? patterns.inputs : signals[tier - 1].outputs;
      for (std::size_t row = 0; row < values.rows; ++row) {
        for (std::size_t neuron = 0; neuron < values.columns; ++neuron) {
          const Rect rect{tiers[tier].x + cell.x * static_cast<double>(neuron) + 1, row_top(row) + 3,
                          cell.x - 1, cell.y - 6};
          canvas.add(Box{rect, rim, brightness(canvas.theme, scales[tier].share(values.at(row, neuron)))});
        }
      }
    }
    const double left = tiers.front().x - kTableNumberRoom;
    canvas.add(Box{{left, row_top(activity.pattern), tiers.back().right() + 3 - left, cell.y},
                   Stroke{canvas.theme.ink, 1.5}});
  }
};

}  // namespace

std::optional<ActivityPainter> activity_table(const ViewContext& context, const Canvas& canvas, Rect& body,
                                              const ActivityScales& scales, const Patterns& patterns) {
  const std::vector<std::size_t> widths = context.network().widths();
  const auto neurons = static_cast<double>(std::accumulate(widths.begin(), widths.end(), std::size_t{0}));
  const auto rows = static_cast<double>(patterns.size());
  const double extras = kTableNumberRoom + kTableTierGap * static_cast<double>(widths.size() - 1) + 3;
  const double width = std::floor(std::min((0.46 * body.width - extras) / neurons, 36.0));
  const double height = std::floor(std::min((body.height - kTableHeader) / rows, std::max(width + 5, 34.0)));
  if (patterns.size() > kFewPatterns || width < kLeastTableCell || height < kLeastTableCell + 4 ||
      body.width < 480)
    return std::nullopt;
  body.width -= extras + neurons * width + kTableMargin;

  ActivityTable table{patterns, scales, {width, height}};
  const double top = std::round(body.center().y + (kTableHeader - rows * height) / 2);
  double left = std::round(body.right() + kTableMargin + kTableNumberRoom);
  for (const std::size_t count : widths) {
    table.tiers.push_back({left, top, width * static_cast<double>(count), rows * height});
    left = table.tiers.back().right() + kTableTierGap;
  }
  const auto head = [&](const std::string& word, const Rect& first, const Rect& last) {
    const Text text{
        word, {(first.x + last.right()) / 2, top - 11}, kNoteFont, canvas.theme.muted, Align::center};
    if (canvas.bounds(text).width <= last.right() - first.x + kTableTierGap) canvas.add(text);
  };
  head("in", table.tiers.front(), table.tiers.front());
  if (widths.size() > 2) head("hidden", table.tiers[1], table.tiers[widths.size() - 2]);
  head("out", table.tiers.back(), table.tiers.back());
  for (std::size_t row = 0; row < patterns.size(); ++row)
    canvas.add(Text{std::to_string(row + 1),
                    {table.tiers.front().x - 5, table.row_top(row) + height / 2},
                    kNoteFont,
                    canvas.theme.muted,
                    Align::right});
  return table;
}

}  // namespace mlpviz
