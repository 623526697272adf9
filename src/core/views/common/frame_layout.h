// The places of a frame's headings and views.
#pragma once

#include <vector>

#include "core/scene/page.h"
#include "core/scene/panel_layout.h"
#include "mlpviz/picture_options.h"

namespace mlpviz {

// Where everything goes in a frame. In a race each run has a lane, with its heading on top.
struct FrameLayout {
  Page page;
  std::vector<Rect> lanes = {};
  std::vector<std::vector<Rect>> panels = {};  // [run][view]
  Rect shared_chart = {};
};

// Where the panels would be too small for their labels, everything is drawn smaller.
// Runs that were only evaluated have no curves, and their shared chart gets no height.
FrameLayout frame_layout_for(const PictureOptions& pictures, const std::vector<std::vector<SizeHint>>& hints,
                             bool has_curves);

}  // namespace mlpviz
