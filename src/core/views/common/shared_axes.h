// The axes of one view: alike in all runs of a race, unless the user has fixed them.
#pragma once

#include <map>
#include <string>
#include <tuple>

#include "core/scene/axis.h"
#include "mlpviz/network.h"

namespace mlpviz {

class SharedAxes {
 public:
  explicit SharedAxes(std::map<std::string, Interval> fixed) : fixed_(std::move(fixed)) {}

  // Widens the axis to hold all that were proposed under this name and title. So a race is prepared twice.
  Axis operator()(const std::string& name, Axis own) {
    if (const auto fixed = fixed_.find(name); fixed != fixed_.end()) {
      own.low = fixed->second.low;
      own.high = fixed->second.high;
      own.log = own.log && own.low > 0;
      own.whole = own.whole && own.high - own.low >= 2;
      return own;
    }
    Extent& all = proposed_[{name, own.title, own.log}];
    all.include(own.low);
    all.include(own.high);
    own.low = all.low;
    own.high = all.high;
    return own;
  }

 private:
  std::map<std::string, Interval> fixed_;
  std::map<std::tuple<std::string, std::string, bool>, Extent> proposed_;
};

}  // namespace mlpviz
