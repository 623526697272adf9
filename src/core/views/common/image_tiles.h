// Patterns that are images, drawn as such.
#pragma once

#include <span>

#include "core/scene/axis.h"
#include "mlpviz/dataset.h"

namespace mlpviz {

// From black for the darkest pixel of a few training images to white for the brightest.
class ImagePainter {
 public:
  explicit ImagePainter(const Dataset& dataset);

  double aspect() const { return static_cast<double>(shape_.height) / static_cast<double>(shape_.width); }
  Cells operator()(const Rect& rect, std::span<const float> pixels) const;

 private:
  ImageShape shape_;
  Axis greys_;
};

}  // namespace mlpviz
