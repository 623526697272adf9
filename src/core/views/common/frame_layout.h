// The places of a frame's headings and views.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/scene/page.h"
#include "core/scene/panel_layout.h"

namespace mlpviz {

struct FrameContents {
  std::vector<std::vector<SizeHint>> own;  // [run][view]
  // The rest is for a race.
  std::vector<SizeHint> joint = {};
  std::function<double(double width)> lane_heading = {};    // its height
  std::function<double(double width)> shared_caption = {};  // likewise

  std::size_t panels() const { return own.size() * own.front().size() + joint.size() + own.size() / 2; }
};

// Where everything goes in a frame. In a race each run has a lane, with its heading on top.
struct FrameLayout {
  Page page;
  std::vector<Rect> lanes = {};
  std::vector<std::vector<Rect>> panels = {};  // [run][view]
  std::vector<Rect> joint = {};
  Rect shared_caption = {};
};

// Where the panels would be too small for their labels, everything is drawn smaller; the text scale, which
// `page` has had, comes on top of that.
FrameLayout frame_layout_for(const Page& page, double text_scale, const FrameContents& contents);

// Why text of that scale does not fit, if so.
std::optional<std::string> lack_of_room(const PictureOptions& pictures, const FrameContents& contents);

}  // namespace mlpviz
