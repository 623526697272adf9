#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/numbers.h"
#include "core/views/common/naming.h"
#include "core/views/common/pattern_sample.h"
#include "core/views/common/patterns.h"
#include "core/views/view.h"

namespace mlpviz {
namespace {

constexpr double kLeastFilterSide = 62;
constexpr double kFilterGap = 5;
constexpr double kFilterNameRoom = 18;
constexpr std::size_t kMostFilters = 50;
constexpr std::size_t kFilterShades = 63;  // an odd number, so that zero has its own

// From the most negative weight to the most positive. Small weights, mostly left from the random start, fade.
// Without hues, zero is a middle grey.
std::vector<Color> weight_shades(const Theme& theme) {
  std::vector<Color> shades;
  for (std::size_t shade = 0; shade < kFilterShades; ++shade) {
    const double share = static_cast<double>(shade) / (kFilterShades - 1);
    shades.push_back(theme.greyscale ? theme.tint(theme.ink, share)
                                     : theme.tint(share < 0.5 ? theme.negative : theme.series(1),
                                                  std::pow(std::abs(2 * share - 1), 1.3)));
  }
  return shades;
}

// The neurons whose weights moved farthest between the two layers, in the order of their numbers.
std::vector<std::size_t> most_changed(const Layer& first, const Layer& last, std::size_t count) {
  std::vector<double> moved(last.neurons());
  for (std::size_t neuron = 0; neuron < moved.size(); ++neuron)
    for (std::size_t input = 0; input < last.inputs(); ++input)
      moved[neuron] += std::pow(last.weights.at(neuron, input) - first.weights.at(neuron, input), 2);
  std::vector<std::size_t> neurons(moved.size());
  std::iota(neurons.begin(), neurons.end(), 0);
  std::ranges::stable_sort(neurons, [&](std::size_t a, std::size_t b) { return moved[a] > moved[b]; });
  neurons.resize(count);
  std::ranges::sort(neurons);
  return neurons;
}

// Each first-layer neuron's weights, in the places of the pixels that they come from.
class FiltersPanel {
 public:
  FiltersPanel(const ViewContext& context, const Canvas& canvas)
      : image_(context.dataset().coding.image.value_or(ImageShape{})), shades_(weight_shades(canvas.theme)) {
    const Layer& last = context.network().layers.front();
    const Layer& first = networks_along(context.run.history(), 2).front()->layers.front();
    reach_ = context.largest(
        "weight",
        usual_reach(
            last.weights.subset(most_changed(first, last, std::min(last.neurons(), kMostFilters))).values));
    const ColorBar bar{{-reach_, reach_, "weight"}, shades_};
    const bool named = last.neurons() <= kFewPatterns || context.network().layers.size() == 1;

    // The caption tells how many filters fit below it, so it is tried out first.
    Shapes discarded;
    Rect body = draw_caption({discarded, canvas.theme, canvas.measure}, context.area, "Filters");
    body.width -= color_bar_width(canvas, bar);
    place_tiles(body, last.neurons(), named ? kFilterNameRoom : 0);
    neurons_ = most_changed(first, last, tiles_.size());
    const std::string some = fmt::format("{} of {}", tiles_.size(), grouped_text(last.neurons()));
    const std::string remark = tiles_.size() == last.neurons() ? "first-layer weights"
                               : context.area.width < 300      ? some
                                                               : "the " + some + " that change most";
    draw_caption(canvas, context.area, "Filters",
                 {{canvas.fitted(remark, kNoteFont, context.area.width - 75)}});

    Rect all{body.x, tiles_.front().y, 0, tiles_.back().bottom() - tiles_.front().y};
    for (std::size_t index = 0; index < tiles_.size(); ++index) {
      const Rect& tile = tiles_[index];
      all.width = std::max(all.width, tile.right() - all.x);
      canvas.add(Box{inset(tile, -0.5), Stroke{canvas.theme.faint}});
      if (!named) continue;
      const std::string name = neuron_name(context.dataset().coding, context.network(), 0, neurons_[index]);
      canvas.add(Text{canvas.fitted(name, kNoteFont, tile.width + kFilterGap - 1),
                      {tile.center().x, tile.bottom() + 10},
                      kNoteFont,
                      canvas.theme.ink,
                      Align::center});
    }
    draw_color_bar(canvas, all, bar);
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    const Matrix& weights = moment.network.layers.front().weights;
    for (std::size_t index = 0; index < tiles_.size(); ++index) {
      Cells cells{tiles_[index], image_.width, {}};
      cells.colors.reserve(image_.width * image_.height);
      for (const float weight : weights.row(neurons_[index]).first(image_.width * image_.height)) {
        const double share = std::clamp(0.5 + 0.5 * weight / reach_, 0.0, 0.999);
        cells.colors.push_back(shades_[static_cast<std::size_t>(share * kFilterShades)]);
      }
      canvas.add(std::move(cells));
    }
  }

 private:
  // As many as can be made out, and these as large as they can be.
  void place_tiles(const Rect& body, std::size_t neurons, double name_room) {
    const double aspect = static_cast<double>(image_.height) / static_cast<double>(image_.width);
    const auto width_with = [&](std::size_t count, std::size_t columns) {
      const Rect cell = grid_cells(body, count, columns, {kFilterGap, kFilterGap}).front();
      return std::floor(std::min(cell.width, (cell.height - name_room) / aspect));
    };
    std::size_t count = 1;
    std::size_t columns = 1;
    for (std::size_t more = 2; more <= std::min(neurons, kMostFilters); ++more) {
      for (std::size_t across = 1; across <= more; ++across) {
        const double width = width_with(more, across);
        const bool tidy = more % across == 0 || more == neurons;
        if (!tidy || width * std::sqrt(aspect) < kLeastFilterSide) continue;
        if (more == count && width <= width_with(count, columns)) continue;
        count = more;
        columns = across;
      }
    }
    const double width = width_with(count, columns);
    const double height = std::round(width * aspect);
    const double left =
        body.center().x - ((width + kFilterGap) * static_cast<double>(columns) - kFilterGap) / 2;
    for (std::size_t index = 0; index < count; ++index) {
      const std::size_t row = index / columns;
      tiles_.push_back({std::round(left) + (width + kFilterGap) * static_cast<double>(index % columns),
                        std::round(body.y) + (height + name_room + kFilterGap) * static_cast<double>(row),
                        width, height});
    }
  }

  ImageShape image_;
  std::vector<Color> shades_;
  double reach_ = 1;  // the weight that gets the deepest shade
  std::vector<Rect> tiles_;
  std::vector<std::size_t> neurons_;  // one a tile
};

Obstacle filters_obstacle(const Subject& subject) {
  if (subject.dataset.coding.image) return std::nullopt;
  return "needs images as inputs; try 'network'";
}

}  // namespace

extern const View kFiltersView{
    "filters", filters_obstacle,
    [](const Subject&) { return SizeHint{.weight = 1, .narrowest = 0.8, .widest = 3}; },
    prepared<FiltersPanel>};

}  // namespace mlpviz
