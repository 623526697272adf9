// What each view is given, and what it must provide.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/scene/canvas.h"
#include "core/scene/panel_layout.h"
#include "core/views/common/shared_axes.h"
#include "core/views/frame_composer.h"
#include "core/views/handles.h"

namespace mlpviz {

// A view's place in an animation.
struct ViewContext {
  std::span<const RecordedRun> runs;  // one, unless the view joins those of a race
  const PictureOptions& pictures;
  Rect area;
  SharedAxes& axis;  // every scale passes through it
  Handles& handles;
  const RecordedRun& run = runs.front();

  const Dataset& dataset() const { return run.dataset; }
  const Network& network() const { return run.last().network; }  // the last
  Subject subject() const { return {run.learning, dataset(), network(), pictures.layer}; }
  bool shows_biases() const { return pictures.notation == Notation::bias; }
  double largest(const std::string& name, double own) const { return axis(name, {0, own}).high; }
};

// Draws the moving shapes of one frame, from a snapshot of each run. It is called from several threads at
// once.
using Painter =
    std::function<void(const Canvas& canvas, std::span<const Snapshot> moments, std::size_t frame)>;

// Why a view cannot show a subject, to follow its name: "needs two inputs".
using Obstacle = std::optional<std::string>;

struct View {
  std::string_view name;
  Obstacle (*obstacle)(const Subject&);
  SizeHint (*hint)(const Subject&);
  // Fixes the axes and scales from the whole run and draws the still shapes, caption included.
  // The painter may refer to the run's learning, dataset and history, but not to the context or the canvas.
  Painter (*prepare)(const ViewContext&, const Canvas&);

  std::string_view heeds = {};  // the axes that can be fixed, and the options that apply; with blanks between
  bool one_caption = false;     // so a race needs it only once
  bool (*joins)(std::span<const RecordedRun>) = nullptr;  // whether one panel can show all runs of a race
};

inline Obstacle always_applies(const Subject&) { return std::nullopt; }

// A `prepare` for a class with the constructor (context, canvas), which is called with one snapshot.
template <class Panel>
Painter prepared(const ViewContext& context, const Canvas& canvas) {
  return [panel = Panel(context, canvas)](const Canvas& moving, std::span<const Snapshot> moments,
                                          std::size_t frame) { panel(moving, moments.front(), frame); };
}

// Every view. Each is defined in its own file and listed in registry.cc.
const std::vector<View>& all_views();
const View& view_named(std::string_view name);  // refuses an unknown name

// Refuses a view that is unknown, repeated or does not apply, with the reason.
std::vector<const View*> applicable_views(const std::vector<std::string>& names, const Subject& subject);
std::vector<std::string> default_views(const Subject& subject);

}  // namespace mlpviz
