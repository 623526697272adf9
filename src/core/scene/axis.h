// Linear and logarithmic axes, with their ticks.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "mlpviz/picture.h"

namespace mlpviz {

// The smallest and the largest of the finite values seen.
struct Extent {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void include(double value);
  bool empty() const { return low > high; }
};

struct Tick {
  double value = 0;
  std::string label;
};

struct Axis {
  double low = 0;
  double high = 1;
  std::string title = {};
  bool log = false;
  bool whole = false;               // counts, such as epochs, get no ticks between whole numbers
  bool dates = false;               // the values are days since 1970-01-01
  bool percent = false;             // the values are shares
  std::optional<Color> color = {};  // of the title
  std::vector<Tick> ticks = {};     // in place of the round numbers

  // 0 at the low end and 1 at the high end. On a log axis, values up to zero lie at the low end.
  double share(double value) const;
  double value_at(double share) const;
};

// Axes that hold the extent, with `margin` times its length to spare at each end. They never have length
// zero.
Axis linear_axis(Extent extent, double margin, std::string title = {});
Axis log_axis(Extent extent, double margin, std::string title = {});  // of an extent above zero

// Round values within the axis: as many as there can be, up to about `most`.
std::vector<Tick> ticks_of(const Axis& axis, std::size_t most);

}  // namespace mlpviz
