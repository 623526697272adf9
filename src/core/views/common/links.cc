#include "core/views/common/links.h"

#include <algorithm>
#include <cmath>

#include "core/views/common/patterns.h"
#include "core/views/common/timeline.h"

namespace mlpviz {
namespace {

constexpr std::size_t kSparseLinks = 24;

}  // namespace

double largest_weight(const Diagram& diagram, const ViewContext& context) {
  const RecordedRun& run = context.run;
  double largest = 1e-6;
  for (const Network* network : networks_along(run.history(), 64))
    for (const Diagram::Link& link : diagram.links)
      largest = std::max(largest, std::abs(weight_on(link, *network)));
  return context.largest("weight", run.in_progress() ? rounded_up(largest) : largest);
}

Legend weight_legend(const Theme& theme) {
  return {{"positive", theme.weight(1, 2.5)}, {"negative", theme.weight(-1, 2.5)}};
}

void draw_links(const Canvas& canvas, const Diagram& diagram, const Network& network, double largest) {
  std::vector<std::pair<double, const Diagram::Link*>> by_size;
  by_size.reserve(diagram.links.size());
  for (const Diagram::Link& link : diagram.links)
    by_size.emplace_back(std::min(std::abs(weight_on(link, network)) / largest, 1.0), &link);
  std::ranges::sort(by_size);
  const bool sparse = by_size.size() <= kSparseLinks;
  for (const auto& [size, link] : by_size) {
    const double width = sparse ? 0.8 + 4.7 * size : 0.5 + (by_size.size() > 200 ? 2 : 3.3) * size;
    const double strength = sparse ? 1 : 0.2 + 0.8 * std::pow(size, 0.75);
    const Point end = (width / 3) * unit(link->line.to - link->line.from);  // room for the line's round cap
    canvas.line(link->line.from + end, link->line.to - end,
                canvas.theme.weight(weight_on(*link, network), width, strength));
  }
}

}  // namespace mlpviz
