#include "commands/playground/sketch.h"

#include <algorithm>

#include "core/scene/axis.h"
#include "core/scene/geometry.h"

namespace mlpviz {
namespace {

// From 0 to 1 for each pixel.
std::vector<double> ink_of(const std::vector<Polyline>& strokes, ImageShape image, double pen,
                           const auto& placed) {
  std::vector<double> ink(image.width * image.height);
  for (const Polyline& stroke : strokes) {
    for (std::size_t k = 0; k < stroke.size(); ++k) {
      const Segment piece{placed(stroke[k == 0 ? 0 : k - 1]), placed(stroke[k])};
      for (std::size_t pixel = 0; pixel < ink.size(); ++pixel) {
        const std::size_t row = pixel / image.width;
        const Point middle{static_cast<double>(pixel % image.width) + 0.5, static_cast<double>(row) + 0.5};
        ink[pixel] = std::clamp(pen + 0.5 - distance(middle, piece), ink[pixel], 1.0);
      }
    }
  }
  return ink;
}

Point centre_of_mass(const std::vector<double>& ink, std::size_t width) {
  Point sum;
  double mass = 0;
  for (std::size_t pixel = 0; pixel < ink.size(); ++pixel) {
    const std::size_t row = pixel / width;
    sum = sum + ink[pixel] * Point{static_cast<double>(pixel % width) + 0.5, static_cast<double>(row) + 0.5};
    mass += ink[pixel];
  }
  return (1 / mass) * sum;
}

}  // namespace

std::vector<float> inputs_of_sketch(const std::vector<Polyline>& strokes, const Coding& coding) {
  Extent x;
  Extent y;
  for (const Polyline& stroke : strokes) {
    for (const Point point : stroke) {
      x.include(point.x);
      y.include(point.y);
    }
  }
  if (x.empty() || !coding.image) return {};
  const ImageShape image = *coding.image;
  const auto side = static_cast<double>(std::min(image.width, image.height));
  const double pen = std::max(side * 1.25 / 28, 0.5);
  const double reach = std::max(x.high - x.low, y.high - y.low);
  const double scale = reach > 0 ? (side * 20 / 28 - 2 * pen) / reach : 0;
  const Point middle{static_cast<double>(image.width) / 2, static_cast<double>(image.height) / 2};
  Point shift = middle - scale / 2 * Point{x.low + x.high, y.low + y.high};
  const auto placed = [&](Point point) { return scale * point + shift; };
  shift = shift + middle - centre_of_mass(ink_of(strokes, image, pen, placed), image.width);

  std::vector<float> inputs;
  for (const double ink : ink_of(strokes, image, pen, placed))
    inputs.push_back(static_cast<float>(coding.inputs[inputs.size()].scaling.to_network(255 * ink)));
  return inputs;
}

}  // namespace mlpviz
