// Training patterns that a user has placed in a picture.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "mlpviz/dataset.h"

namespace mlpviz {

struct HandPoints {
  std::vector<std::vector<double>>
      rows;            // in the user's units: the inputs, then a class from 1 or a quantity
  bool alone = false;  // they take the place of the problem's patterns

  bool operator==(const HandPoints&) const = default;
};

// Two inputs and classes, or one input and a quantity.
bool takes_points(const Dataset& dataset);

// Axes that hold the dataset's patterns; those of a few points alone would leave no room for more.
std::map<std::string, Interval> ranges_around(const Dataset& dataset);

// "0.5,-1,2"
std::vector<double> point_in(std::string_view text);

// Refuses points that do not suit the dataset.
void add_points(Dataset& dataset, const HandPoints& points);

}  // namespace mlpviz
