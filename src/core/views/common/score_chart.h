// The curves of the error or of the accuracy.
#pragma once

#include <span>
#include <vector>

#include "core/scene/chart.h"
#include "core/views/view.h"

namespace mlpviz {

// The figure of one run or of several, on one pair of axes. What is yet to come shows faintly.
class ScoreChart {
 public:
  enum class Figure { error, accuracy };

  ScoreChart(Figure figure, const ViewContext& context, const Canvas& canvas);

  void operator()(const Canvas& canvas, std::span<const Snapshot> moments, std::size_t frame) const;

 private:
  enum class Part { training, validation, test };

  struct Curve {
    std::size_t run = 0;
    Part part = Part::training;
    Stroke stroke;
    Polyline places = {};
  };

  std::optional<double> value_in(const Score& score, Part part) const;
  Legend choose_curves(const Theme& theme);
  Axis vertical_axis(const ViewContext& context, std::optional<double> stop) const;
  void draw_marks_of_the_run(const Canvas& canvas, const RecordedRun& run, std::optional<double> stop) const;
  Point place(double epoch, double value) const;
  std::vector<Polyline> within(const Polyline& curve) const {
    return clipped(curve, inset(chart_.plot, -0.5));
  }

  Figure figure_;
  std::span<const RecordedRun> runs_;
  Chart chart_;
  std::vector<Curve> curves_;
};

}  // namespace mlpviz
