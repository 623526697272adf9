#include "io/render/line_rasterizer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/scene/geometry.h"

namespace mlpviz {
namespace {

struct PixelRun {
  int first = 0;
  int end = 0;

  // Those of its pixels whose middles lie between `low` and `high`.
  PixelRun within(double low, double high) const {
    const auto pixel = [&](double place) {
      return static_cast<int>(std::clamp<double>(place + 0.5, first, end));
    };
    return {pixel(low), pixel(high)};
  }
};

}  // namespace

LineRasterizer::LineRasterizer(PixelSize size)
    : size_(size), coverage_(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height)) {}

void LineRasterizer::begin(double width, const std::optional<Rect>& clip) {
  width_ = width;
  clip_ = clip.value_or(Rect{0, 0, static_cast<double>(size_.width), static_cast<double>(size_.height)});
}

// A pixel is covered by as much as the line overlaps a pixel's width at its distance.
void LineRasterizer::add(Point from, Point to) {
  const double span = length(to - from);
  const Point along = span > 0 ? unit(to - from) : Point{1, 0};
  const Point across = turned(along);
  const double reach = width_ / 2 + 0.5;
  const double densest = std::min(width_, 1.0);
  const PixelRun rows = PixelRun{0, size_.height}
                            .within(clip_.y, clip_.bottom())
                            .within(std::min(from.y, to.y) - reach, std::max(from.y, to.y) + reach);
  const PixelRun columns = PixelRun{0, size_.width}
                               .within(clip_.x, clip_.right())
                               .within(std::min(from.x, to.x) - reach, std::max(from.x, to.x) + reach);
  const bool level = std::abs(along.y) < 1e-6;
  const double slope = level ? 0 : along.x / along.y;
  const double half_run = level ? span + reach : reach / std::abs(along.y);

  for (int y = rows.first; y < rows.end; ++y) {
    const double down = y + 0.5 - from.y;
    const double middle = from.x + slope * down;
    const PixelRun run = columns.within(middle - half_run, middle + half_run);
    for (int x = run.first; x < run.end; ++x) {
      const Point offset{x + 0.5 - from.x, down};
      const double aside = std::abs(dot(offset, across));
      const double beyond = std::abs(dot(offset, along) - span / 2) - span / 2;
      const double distance = beyond > 0 ? length({aside, beyond}) : aside;
      const auto covered =
          static_cast<std::uint8_t>(255 * std::max(0.0, std::min(reach - distance, densest)));
      const auto place = static_cast<std::uint32_t>(y * size_.width + x);
      const std::uint8_t before = coverage_[place];
      if (before == 0 && covered > 0) touched_.push_back(place);
      coverage_[place] = std::max(before, covered);
    }
  }
}

void LineRasterizer::finish(const Blender& blender) {
  for (const std::uint32_t place : touched_) blender.blend(place, std::exchange(coverage_[place], 0));
  touched_.clear();
}

}  // namespace mlpviz
