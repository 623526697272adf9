#include "core/views/common/image_tiles.h"

#include <algorithm>

#include "core/views/common/patterns.h"

namespace mlpviz {

ImagePainter::ImagePainter(const Dataset& dataset) : shape_(dataset.coding.image.value_or(ImageShape{1, 1})) {
  Extent extent;
  const Patterns few = sample_of(dataset.train, 50);
  for (const float pixel : few.inputs.values) extent.include(pixel);
  greys_ = linear_axis(extent, 0);
}

Cells ImagePainter::operator()(const Rect& rect, std::span<const float> pixels) const {
  Cells cells{rect, shape_.width, {}};
  cells.colors.reserve(shape_.width * shape_.height);
  for (const float pixel : pixels.first(shape_.width * shape_.height)) {
    const double share = greys_.share(pixel);
    const auto grey = static_cast<std::uint8_t>(share > 0 ? 255.9 * std::min(share, 1.0) : 0);
    cells.colors.push_back({grey, grey, grey});
  }
  return cells;
}

}  // namespace mlpviz
