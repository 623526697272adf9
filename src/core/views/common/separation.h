// Neurons as separating lines in a plane.
#pragma once

#include <string>
#include <vector>

#include "core/scene/chart.h"
#include "core/views/common/levels.h"
#include "mlpviz/dataset.h"
#include "mlpviz/network.h"

namespace mlpviz {

// A neuron's weighted sum as a function of a chart's two values.
struct PlanarSum {
  double per_x = 0;
  double per_y = 0;
  double at_origin = 0;
};

// Draws the neurons of one layer as separating lines, each with its arrow towards larger outputs, its name
// and its paler contours. Outputs that compete for a class get the borders between the classes.
class Separation {
 public:
  Separation(const Dataset& dataset, const Network& network, std::size_t layer, const Theme& theme);

  std::size_t neurons() const { return names_.size(); }  // the first so many are drawn
  void draw(const Canvas& canvas, const Chart& chart, const std::vector<PlanarSum>& sums) const;

 private:
  Levels levels_;
  bool steps_ = false;
  bool competing_ = false;
  bool contours_ = true;
  std::vector<std::string> names_;
  std::vector<Stroke> strokes_;
};

}  // namespace mlpviz
