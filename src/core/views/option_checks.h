// Whether the options of a picture can apply to its views.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/views/frame_composer.h"

namespace mlpviz {

// An option that cannot apply.
struct OptionFault {
  std::string option;  // as its flag is named
  std::string reason;
};

// Takes those out of `pictures`, whose views must apply to the subject.
std::vector<OptionFault> take_faulty_options(PictureOptions& pictures, const Subject& subject);

// The ranges under the views' names for the axes: that of an input column becomes x or y.
std::map<std::string, Interval> ranges_by_axis(const PictureOptions& pictures, const Coding& coding);

}  // namespace mlpviz
