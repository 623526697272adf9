#include "core/model/picture_checks.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/error.h"
#include "core/model/limits.h"

namespace mlpviz {
namespace {

struct ShapeCheck {
  double longest;

  void length(double value) const {
    if (!(std::abs(value) <= longest))
      refuse("a shape has the length {}, which does not fit the picture", value);
  }
  void rect(const Rect& area) const {
    for (const double value : {area.x, area.y, area.width, area.height}) length(value);
  }
  void stroke(const std::optional<Stroke>& line) const {
    if (!line) return;
    length(line->width);
    if (!std::ranges::all_of(line->dashes,
                             [&](double dash) { return dash >= longest / 1e5 && dash <= longest; }))
      refuse("a line's dashes must be long enough to see, and fit the picture");
  }

  void operator()(const Path& path) const {
    stroke(path.stroke);
    if (path.clip) rect(*path.clip);
  }
  void operator()(const Box& box) const { stroke(box.stroke); }
  void operator()(const Circles& circles) const {
    stroke(circles.stroke);
    length(circles.radius);
  }
  void operator()(const Text& text) const { length(text.font.size); }
  void operator()(const Cells& cells) const { rect(cells.rect); }
};

}  // namespace

void check_picture_size(PixelSize size) {
  for (const int side : {size.width, size.height}) {
    if (std::cmp_less(side, kLeastPictureSide) || std::cmp_greater(side, kMostPictureSide))
      refuse("a picture's sides must be from {} to {} pixels, not {}", kLeastPictureSide, kMostPictureSide,
             side);
  }
}

void check_picture(const Picture& picture) {
  check_picture_size(picture.pixels);
  if (!(std::min(picture.width, picture.height) > 0) || !std::isfinite(picture.width * picture.height))
    refuse("a picture needs a width and a height above 0");
  for (const Shapes* shapes : {&picture.still, &picture.moving}) {
    for (const Shape& shape : *shapes) std::visit(ShapeCheck{std::max(picture.width, picture.height)}, shape);
  }
}

}  // namespace mlpviz
