#include "core/views/common/input_plane.h"
#include "core/views/common/patterns.h"
#include "core/views/common/separation.h"
#include "core/views/view.h"

namespace mlpviz {
namespace {

// The first layer's neurons as separating lines among the patterns.
class InputPanel {
 public:
  InputPanel(const ViewContext& context, const Canvas& canvas)
      : dataset_(context.dataset()), separation_(dataset_, context.network(), 0, canvas.theme) {
    const Patterns shown = sample_of(dataset_.train, 600);
    groups_ = mark_groups(dataset_, shown, canvas.theme);
    // A crowd of patterns would drown the lines.
    for (MarkGroup& group : groups_)
      if (shown.size() > 100) group.mark.color = canvas.theme.tint(group.mark.color, 0.45);
    Legend legend = legend_of(groups_);
    if (context.run.shows_updates()) legend.push_back(presented_entry(canvas.theme));
    const PlaneAxes axes = plane_axes(context);
    chart_ = draw_chart(canvas, context.area,
                        {.title = "Input space", .x = axes.x, .y = axes.y, .legend = legend, .square = true});
    context.handles.charts.push_back(chart_);
    places_ = places_of(chart_, dataset_.coding, shown);
    if (places_.size() > kFewPatterns) draw_patterns(canvas, groups_, places_, chart_.plot);
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    std::vector<PlanarSum> sums;
    sums.reserve(separation_.neurons());
    for (std::size_t neuron = 0; neuron < separation_.neurons(); ++neuron)
      sums.push_back(planar_sum(dataset_.coding, moment.network.layers.front(), neuron));
    separation_.draw(canvas, chart_, sums);
    if (places_.size() <= kFewPatterns) draw_patterns(canvas, groups_, places_, chart_.plot);
    mark_presented(canvas, chart_, dataset_, moment);
  }

 private:
  const Dataset& dataset_;
  Separation separation_;
  std::vector<MarkGroup> groups_;
  Chart chart_;
  std::vector<Point> places_;
};

Obstacle input_obstacle(const Subject& subject) {
  if (!subject.dataset.coding.features.empty())
    return "draws straight lines, and features bend them; try 'plane'";
  return needs_inputs(subject, 2);
}

}  // namespace

extern const View kInputView{
    "input", input_obstacle, [](const Subject&) { return SizeHint{}; }, prepared<InputPanel>, "x y", true};

}  // namespace mlpviz
