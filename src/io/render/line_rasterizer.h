// Strokes lines on an image without cairo.
#pragma once

#include <cstdint>
#include <vector>

#include "io/render/blender.h"
#include "io/render/pixels.h"

namespace mlpviz {

// Strokes lines with round ends and joints on an image, several times as fast as cairo. Units are pixels.
// The lines of one stroke are gathered first, so that they do not darken where they meet.
class LineRasterizer {
 public:
  explicit LineRasterizer(PixelSize size);

  // `clip` lies on whole pixels.
  void begin(double width, const std::optional<Rect>& clip);
  void add(Point from, Point to);
  void finish(const Blender& blender);

 private:
  PixelSize size_;
  double width_ = 1;
  Rect clip_;
  std::vector<std::uint8_t> coverage_;  // [row][column]; all zero between strokes
  std::vector<std::uint32_t> touched_;  // the places in it that are not
};

}  // namespace mlpviz
