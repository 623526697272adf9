#include "core/views/common/frame_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace mlpviz {
namespace {

constexpr Point kLeastPanel{230, 165};
constexpr Point kLeastPanelUnderLargeText{200, 150};
constexpr double kLargestZoom = 4;

bool is_cramped(const FrameLayout& layout, Point least) {
  const auto is_small = [&](const Rect& panel) { return panel.width < least.x || panel.height < least.y; };
  return std::ranges::any_of(layout.joint, is_small) ||
         std::ranges::any_of(layout.panels,
                             [&](const auto& panels) { return std::ranges::any_of(panels, is_small); });
}

std::size_t lane_columns(const Rect& area, const FrameContents& contents) {
  const std::size_t lanes = contents.own.size();
  const auto panel_side = [&](std::size_t columns) {
    const Rect lane = grid_cells(area, lanes, columns, {kPanelGap, kRowGap}).front();
    const double height = std::max(lane.height - contents.lane_heading(lane.width), 0.0);
    const auto views = static_cast<double>(contents.own.front().size());
    return std::min({0.75 * lane.width, height, std::sqrt(std::abs(lane.width) * height / views)});
  };
  std::size_t best = lanes;
  for (std::size_t columns = lanes - 1; columns > 0; --columns)
    if (panel_side(columns) > panel_side(best)) best = columns;
  return best;
}

// Where all views are joint, the lanes hold only their headings.
FrameLayout lanes_of_headings(const Page& page, const FrameContents& contents) {
  const Rect body = page.body();
  const std::size_t lanes = contents.own.size();
  const auto fitting = static_cast<std::size_t>(std::max((body.width + kPanelGap) / 230, 1.0));
  const std::size_t rows = (lanes + fitting - 1) / fitting;
  const std::size_t columns = (lanes + rows - 1) / rows;
  const double heading =
      contents.lane_heading(grid_cells(body, lanes, columns, {kPanelGap, 0}).front().width);
  const Rect top{body.x, body.y, body.width, heading * static_cast<double>(rows)};
  const Rect joint{body.x, top.bottom() + kRowGap, body.width, body.height - top.height - kRowGap};
  return {page, grid_cells(top, lanes, columns, {kPanelGap, 0}), {}, lay_out(contents.joint, joint)};
}

// Joint panels that need height stand beside an even number of lanes. Others lie below them.
FrameLayout lanes_of_panels(const Page& page, const FrameContents& contents) {
  const Rect body = page.body();
  const bool low = std::ranges::all_of(contents.joint, [](const SizeHint& hint) { return hint.weight < 1; });
  const bool beside =
      !low && contents.own.size() % 2 == 0 && contents.own.size() < 6 && body.width > 1.5 * body.height;
  Rect own = body;
  if (beside)
    own.width *= 0.58;
  else if (!contents.joint.empty())
    own.height -= std::max((low ? 0.29 : 0.42) * body.height, kLeastPanel.y) + kRowGap;
  const Rect joint =
      beside ? Rect{own.right() + kPanelGap, body.y, body.width - own.width - kPanelGap, body.height}
             : Rect{body.x, own.bottom() + kRowGap, body.width, body.height - own.height - kRowGap};
  const double caption = contents.shared_caption ? contents.shared_caption(own.width) : 0;
  const Rect lanes{own.x, own.y + caption, own.width, own.height - caption};
  return {page,
          grid_cells(lanes, contents.own.size(), lane_columns(lanes, contents), {kPanelGap, kRowGap}),
          {},
          lay_out(contents.joint, joint),
          {own.x, own.y, own.width, caption}};
}

FrameLayout layout_on(const Page& page, const FrameContents& contents) {
  const Rect body = page.body();
  if (contents.own.size() == 1) return {page, {body}, {lay_out(contents.own.front(), body)}};
  FrameLayout layout = (contents.own.front().empty() ? lanes_of_headings : lanes_of_panels)(page, contents);
  const double heading = contents.lane_heading(layout.lanes.front().width);
  for (std::size_t run = 0; run < layout.lanes.size(); ++run) {
    const Rect& lane = layout.lanes[run];
    layout.panels.push_back(
        lay_out(contents.own[run], {lane.x, lane.y + heading, lane.width, lane.height - heading}));
  }
  return layout;
}

}  // namespace

FrameLayout frame_layout_for(const Page& page, double text_scale, const FrameContents& contents) {
  const Page unscaled{page.width * text_scale, page.height * text_scale, page.bare, 1,
                      text_scale == 1 ? page.subtitle_rows : 1};
  double zoom = 1;
  while (zoom < kLargestZoom && is_cramped(layout_on(unscaled.zoomed(zoom), contents), kLeastPanel))
    zoom *= 1.08;
  return layout_on(page.zoomed(zoom), contents);
}

std::optional<std::string> lack_of_room(const PictureOptions& pictures, const FrameContents& contents) {
  const auto fits = [&](double scale) {
    PictureOptions scaled = pictures;
    scaled.text_scale = scale;
    return scale <= 1 || !is_cramped(frame_layout_for(page_for(scaled, contents.panels()), scale, contents),
                                     kLeastPanelUnderLargeText);
  };
  if (fits(pictures.text_scale)) return std::nullopt;
  int tenths = static_cast<int>(10 * pictures.text_scale);
  while (!fits(tenths / 10.0)) --tenths;
  return fmt::format(
      "these views have room for text {:.1f} times as large, and no more; name fewer --views{}",
      tenths / 10.0, pictures.bare ? "" : ", or add --bare");
}

}  // namespace mlpviz
