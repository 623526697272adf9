#include "core/views/common/lane_heading.h"

#include <algorithm>

#include "core/scene/line_breaks.h"
#include "core/views/common/headings.h"

namespace mlpviz {
namespace {

constexpr Font kLaneLabelFont{17, Weight::bold};
constexpr Font kLaneFigureFont{14, Weight::medium};
constexpr double kLaneLabelRow = 21;
constexpr double kLaneFigureRow = 18;
constexpr double kLaneSample = 32;    // the room for the run's line before its label
constexpr double kLaneOverhang = 16;  // into the gap between the lanes
constexpr std::size_t kMostLaneRows = 3;

std::vector<std::string> rows_within(const std::string& text, const Font& font, double width,
                                     const TextMeasure& measure) {
  return at_most(broken_at_dots(text, font, {width, width}, measure), kMostLaneRows);
}

}  // namespace

Stroke race_stroke(const Theme& theme, std::size_t run) {
  return theme.line(theme.series(run < 2 ? 1 - run : run), run, 2.4);
}

LaneHeading::LaneHeading(std::span<const RecordedRun> runs, double width, const TextMeasure& measure) {
  constexpr double kSlack = 18;  // the figures of other frames may be longer
  width += kLaneOverhang;
  for (const RecordedRun& run : runs) {
    label_rows_ =
        std::max(label_rows_, rows_within(run.label, kLaneLabelFont, width - kLaneSample, measure).size());
    for (const Snapshot* moment : {&run.last(), &run.history().outcome.kept()})
      figure_rows_ =
          std::max(figure_rows_,
                   rows_within(race_text(run, *moment), kLaneFigureFont, width - kSlack, measure).size());
  }
}

double LaneHeading::height() const {
  return kLaneLabelRow * static_cast<double>(label_rows_) +
         kLaneFigureRow * static_cast<double>(figure_rows_) + 8;
}

void LaneHeading::draw_label(const Canvas& canvas, const Rect& lane, const std::string& label,
                             std::size_t run) const {
  Stroke stroke = race_stroke(canvas.theme, run);
  stroke.width = 3;
  Point anchor{lane.x + kLaneSample, lane.y + 9};
  canvas.line({lane.x + 1, anchor.y}, {anchor.x - 9, anchor.y}, stroke);
  const double room = lane.width + kLaneOverhang - kLaneSample;
  for (const std::string& row : rows_within(label, kLaneLabelFont, room, canvas.measure)) {
    canvas.add(Text{canvas.fitted(row, kLaneLabelFont, room), anchor, kLaneLabelFont, stroke.color});
    anchor.y += kLaneLabelRow;
  }
}

void LaneHeading::draw_figures(const Canvas& canvas, const Rect& lane, const std::string& figures) const {
  Point anchor{lane.x, lane.y + kLaneLabelRow * static_cast<double>(label_rows_) + 9};
  const double room = lane.width + kLaneOverhang;
  for (const std::string& row :
       at_most(rows_within(figures, kLaneFigureFont, room, canvas.measure), figure_rows_)) {
    canvas.add(Text{canvas.fitted(row, kLaneFigureFont, room), anchor, kLaneFigureFont, canvas.theme.muted});
    anchor.y += kLaneFigureRow;
  }
}

}  // namespace mlpviz
