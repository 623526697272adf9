// What each view is given, and what it must provide.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/scene/canvas.h"
#include "core/scene/panel_layout.h"
#include "core/views/frame_composer.h"

namespace mlpviz {

// A view's place in an animation.
struct ViewContext {
  const RecordedRun& run;
  const PictureOptions& pictures;
  Rect area;

  const Dataset& dataset() const { return run.dataset; }
  const Network& network() const { return run.last().network; }  // the last
};

// Draws the moving shapes of one frame. It is called from several threads at once.
using Painter = std::function<void(const Canvas& canvas, const Snapshot& moment, std::size_t frame)>;

// Why a view cannot show a subject, to follow its name: "needs two inputs".
using Obstacle = std::optional<std::string>;

struct View {
  std::string_view name;
  Obstacle (*obstacle)(const Subject&);
  SizeHint (*hint)(const Subject&);
  // Fixes the axes and scales from the whole run and draws the still shapes, caption included.
  // The painter may refer to the run's learning, dataset and history, but not to the context or the canvas.
  Painter (*prepare)(const ViewContext&, const Canvas&);
};

inline Obstacle always_applies(const Subject&) { return std::nullopt; }

// A `prepare` for a class with the constructor (context, canvas) and a painter's call operator.
template <class Panel>
Painter prepared(const ViewContext& context, const Canvas& canvas) {
  return Panel(context, canvas);
}

// Every view. Each is defined in its own file and listed in registry.cc.
const std::vector<View>& all_views();
const View& view_named(std::string_view name);  // refuses an unknown name

// Refuses a view that is unknown, repeated or does not apply, with the reason.
std::vector<const View*> applicable_views(const std::vector<std::string>& names, const Subject& subject);
std::vector<std::string> default_views(const Subject& subject);

}  // namespace mlpviz
