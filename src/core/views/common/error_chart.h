// The error curve.
#pragma once

#include <span>
#include <vector>

#include "core/scene/chart.h"
#include "core/views/frame_composer.h"

namespace mlpviz {

// The error of one run or of several, on one pair of axes. What is yet to come shows faintly.
class ErrorChart {
 public:
  ErrorChart(std::span<const RecordedRun> runs, const Rect& area, const Canvas& canvas);

  // `moments` has a snapshot for each run.
  void draw(const Canvas& canvas, std::span<const Snapshot> moments) const;

 private:
  enum class Part { training, validation, test };

  struct Curve {
    std::size_t run = 0;
    Part part = Part::training;
    Stroke stroke;
    Polyline places = {};
  };

  static std::optional<double> error_in(const Score& score, Part part);
  Legend choose_curves(const Theme& theme);
  void draw_best_and_stop(const Canvas& canvas, const RecordedRun& run) const;
  Point place(double epoch, double error) const;
  std::vector<Polyline> within(const Polyline& curve) const {
    return clipped(curve, inset(chart_.plot, -0.5));
  }
  void draw_stop_line(const Canvas& canvas, const RecordedRun& run) const;

  std::vector<RecordedRun> runs_;
  Chart chart_;
  std::vector<Curve> curves_;
};

// How a race shows one of its runs.
Stroke race_stroke(const Theme& theme, std::size_t run);

}  // namespace mlpviz
