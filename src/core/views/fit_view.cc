#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/model/summary.h"
#include "core/scene/chart.h"
#include "core/scene/typography.h"
#include "core/views/common/pattern_sample.h"
#include "core/views/common/patterns.h"
#include "core/views/view.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostFitCharts = 4;
constexpr std::size_t kMostFitPoints = 500;  // of each part

Matrix column_of(const Matrix& matrix, std::size_t column) { return {matrix.rows, 1, matrix.column(column)}; }

// Predicted against true values, in the user's units. A perfect network puts them on the diagonal.
class FitPanel {
 public:
  FitPanel(const ViewContext& context, const Canvas& canvas)
      : dataset_(context.dataset()),
        sample_(dataset_, judged_part(dataset_), passes_for(3e8, context.network(), 500, 200'000)) {
    const Theme& theme = canvas.theme;
    const bool tested = dataset_.test.size() > 0;
    Legend legend;
    for (const Patterns* part : {&dataset_.train, &dataset_.test}) {
      if (part->size() == 0) continue;
      const bool judged = part == &judged_part(dataset_);
      Mark mark = class_mark(dataset_.coding, 1, std::max<std::size_t>(dataset_.train.size(), 17), theme);
      if (!judged) mark = {theme.tint(theme.muted, part->size() > 100 ? 0.55 : 1), mark.radius, false};
      clouds_.push_back({sample_of(*part, kMostFitPoints), mark});
      std::string label = !tested ? "patterns" : judged ? "test" : "training";
      if (part->size() > kMostFitPoints) label += fmt::format(" ({} shown)", kMostFitPoints);
      legend.push_back({.label = label, .mark = mark});
    }
    const std::size_t targets = dataset_.coding.targets.size();
    const std::size_t count = std::min(targets, kMostFitCharts);
    const std::size_t columns = context.area.width > 1.6 * context.area.height ? count : count > 2 ? 2 : 1;
    for (const Rect& area : grid_cells(context.area, count, columns, {24, kRowGap})) {
      const std::string title =
          targets > 1 ? fmt::format("Fit, {} of {}", charts_.size() + 1, targets) : "Fit";
      add_chart(context, canvas, area, title, legend);
    }
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    for (const Cloud& cloud : clouds_) {
      const Matrix outputs = outputs_of(moment.network, cloud.patterns.inputs);
      for (std::size_t target = 0; target < charts_.size(); ++target)
        draw_cloud(canvas, cloud, outputs, target);
    }
    const Matrix outputs = outputs_of(moment.network, sample_.patterns().inputs);
    for (std::size_t target = 0; target < charts_.size(); ++target) draw_figures(canvas, outputs, target);
  }

 private:
  struct Cloud {
    Patterns patterns;
    Mark mark;
  };

  void add_chart(const ViewContext& context, const Canvas& canvas, const Rect& area, const std::string& title,
                 const Legend& legend) {
    const std::size_t target = charts_.size();
    const Column& column = dataset_.coding.targets[target];
    Extent values = target_extent(dataset_, target);
    const double spare = (values.high - values.low) / 4;
    const Interval bounds{values.low - spare, values.high + spare};
    for (const Cloud& cloud : clouds_)
      for (const float output : outputs_of(context.network(), cloud.patterns.inputs).column(target))
        values.include(std::clamp(column.scaling.to_user(output), bounds.low, bounds.high));
    const Axis truths = context.axis("target", linear_axis(values, 0.06, "true " + symbol_text(column.name)));
    const Chart chart = draw_chart(canvas, area,
                                   {.title = title,
                                    .x = truths,
                                    .y = {truths.low, truths.high, "predicted"},
                                    .legend = legend,
                                    .square = true});
    canvas.line({chart.plot.x, chart.plot.bottom()}, {chart.plot.right(), chart.plot.y},
                {canvas.theme.ink, 1.3, {6, 5}});
    charts_.push_back(chart);
  }

  // A prediction beyond the axis becomes an arrowhead at the edge.
  void draw_cloud(const Canvas& canvas, const Cloud& cloud, const Matrix& outputs, std::size_t target) const {
    const Chart& chart = charts_[target];
    const Scaling scaling = output_scaling(dataset_.coding, target);
    std::vector<Point> within, above, below;
    for (std::size_t pattern = 0; pattern < outputs.rows; ++pattern) {
      const Point place = chart.at(scaling.to_user(cloud.patterns.targets.at(pattern, target)),
                                   scaling.to_user(outputs.at(pattern, target)));
      if (!chart.holds({place.x, chart.plot.y})) continue;
      if (contains(chart.plot, place)) within.push_back(place);
      if (place.y < chart.plot.y) above.push_back({place.x, chart.plot.y + 5});
      if (place.y > chart.plot.bottom()) below.push_back({place.x, chart.plot.bottom() - 5});
    }
    canvas.marks(std::move(within), cloud.mark);
    canvas.marks(std::move(above), {cloud.mark.color, 3, true, Marker::triangle});
    canvas.marks(std::move(below), {cloud.mark.color, 3, true, Marker::wedge});
  }

  void draw_figures(const Canvas& canvas, const Matrix& outputs, std::size_t target) const {
    Coding single;
    single.targets = {dataset_.coding.targets[target]};
    single.task = Task::regress;
    const Fit fit = fit_of(column_of(outputs, target), column_of(sample_.patterns().targets, target), single);
    const Rect& plot = charts_[target].plot;
    Point anchor{plot.x + 10, plot.y + 16};
    const auto write = [&](const std::string& text, const Font& font, Color color) {
      if (canvas.measure.width(text, font) > plot.width - 14) return;
      canvas.label({text, anchor, font, color});
      anchor.y += 19;
    };
    if (fit.r2) write("R² " + fixed_text(*fit.r2, 3), kCaptionFont, canvas.theme.ink);
    write("rmse " + figure_text(fit.rmse), kNoteFont, canvas.theme.ink);
    if (sample_.is_sample() || clouds_.size() > 1) write(sample_.text(), kNoteFont, canvas.theme.muted);
  }

  const Dataset& dataset_;
  PatternSample sample_;
  std::vector<Cloud> clouds_;
  std::vector<Chart> charts_;  // one a target
};

Obstacle fit_obstacle(const Subject& subject) {
  if (subject.dataset.coding.task == Task::regress) return std::nullopt;
  return "needs a quantity to predict, and the target holds classes; try 'confusion'";
}

SizeHint fit_size_hint(const Subject& subject) {
  const auto charts = static_cast<double>(std::min(subject.dataset.coding.targets.size(), kMostFitCharts));
  return {.weight = 1.4 + 0.4 * charts, .narrowest = 1, .widest = 1.1 * charts};
}

}  // namespace

extern const View kFitView{"fit", fit_obstacle, fit_size_hint, prepared<FitPanel>, "target"};

}  // namespace mlpviz
