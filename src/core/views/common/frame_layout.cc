#include "core/views/common/frame_layout.h"

#include <algorithm>
#include <cmath>

namespace mlpviz {
namespace {

constexpr double kLeastPanelWidth = 230;
constexpr double kLeastPanelHeight = 165;
constexpr double kLargestZoom = 4;
constexpr double kLaneHeading = 58;

bool is_cramped(const FrameLayout& layout) {
  for (const std::vector<Rect>& panels : layout.panels)
    for (const Rect& panel : panels)
      if (panel.width < kLeastPanelWidth || panel.height < kLeastPanelHeight) return true;
  return false;
}

std::size_t lane_columns(const Rect& area, std::size_t lanes, std::size_t views) {
  const auto panel_side = [&](std::size_t columns) {
    const Rect lane = grid_cells(area, lanes, columns, {kPanelGap, kRowGap}).front();
    const double height = std::max(lane.height - kLaneHeading, 0.0);
    return std::min(
        {lane.width, height, std::sqrt(std::abs(lane.width) * height / static_cast<double>(views))});
  };
  std::size_t best = lanes;
  for (std::size_t columns = lanes - 1; columns > 0; --columns)
    if (panel_side(columns) > panel_side(best)) best = columns;
  return best;
}

FrameLayout layout_on(const Page& page, const std::vector<std::vector<SizeHint>>& hints, bool has_curves) {
  const Rect body = page.body();
  if (hints.size() == 1) return {page, {body}, {lay_out(hints.front(), body)}};
  const std::size_t views = hints.front().size();
  const double chart_height =
      views == 0   ? body.height - kLaneHeading * std::ceil(static_cast<double>(hints.size()) / 4)
      : has_curves ? std::max(0.29 * body.height, kLeastPanelHeight)
                   : 0;
  const Rect top{body.x, body.y, body.width, body.height - chart_height - (views == 0 ? 0 : kRowGap)};
  const std::size_t columns =
      views == 0 ? std::min<std::size_t>(hints.size(), 4) : lane_columns(top, hints.size(), views);
  FrameLayout layout{page, grid_cells(top, hints.size(), columns, {kPanelGap, views == 0 ? 0 : kRowGap})};
  layout.shared_chart = {body.x, body.bottom() - chart_height, body.width, chart_height};
  for (std::size_t run = 0; run < hints.size(); ++run) {
    const Rect& lane = layout.lanes[run];
    layout.panels.push_back(
        lay_out(hints[run], {lane.x, lane.y + kLaneHeading, lane.width, lane.height - kLaneHeading}));
  }
  return layout;
}

}  // namespace

FrameLayout frame_layout_for(const PictureOptions& pictures, const std::vector<std::vector<SizeHint>>& hints,
                             bool has_curves) {
  FrameLayout layout = layout_on(page_for(pictures), hints, has_curves);
  while (is_cramped(layout) && layout.page.zoom < kLargestZoom)
    layout = layout_on(page_for(pictures).zoomed(1.12 * layout.page.zoom), hints, has_curves);
  return layout;
}

}  // namespace mlpviz
