// Pictures as a list of numbers, which a page reads far faster than JSON. page/painter.js is the reader.
#pragma once

#include <string>
#include <vector>

#include "mlpviz/picture.h"

namespace mlpviz {

struct ShapeNumbers {
  std::vector<double> numbers;
  std::vector<std::string> texts;  // in the order of the shapes

  void add(const Picture& picture);
};

}  // namespace mlpviz
