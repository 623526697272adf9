#include <algorithm>
#include <cmath>

#include "core/scene/chart.h"
#include "core/views/common/image_tiles.h"
#include "core/views/common/pattern_sample.h"
#include "core/views/common/patterns.h"
#include "core/views/common/projection.h"
#include "core/views/view.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr double kTileGap = 4;
constexpr double kTilePairGap = 14;
constexpr double kTileRowName = 30;

// The first images, each above what the autoencoder makes of it.
class ImageReconstructions {
 public:
  ImageReconstructions(const ViewContext& context, const Canvas& canvas) : image_(context.dataset()) {
    const Patterns& part = judged_part(context.dataset());
    Rect body = draw_caption(canvas, context.area, "Reconstructions",
                             {{pattern_noun(context.dataset(), part) + "s"}});
    body = {body.x + kTileRowName, body.y, body.width - kTileRowName, body.height};
    const double wanted = std::max(std::sqrt(body.width * body.height / 56), 56.0);
    const double pairs =
        std::max(std::round(body.height / (2 * wanted * image_.aspect() + kTilePairGap)), 1.0);
    const double height = std::floor(((body.height + kTilePairGap) / pairs - kTilePairGap - kTileGap) / 2);
    const double width = std::floor(std::min(height / image_.aspect(), body.width));
    const auto columns = static_cast<std::size_t>((body.width + kTileGap) / (width + kTileGap));
    const std::size_t count = std::min(static_cast<std::size_t>(pairs) * columns, part.size());
    std::vector<std::size_t> patterns;
    for (std::size_t pattern = 0; pattern < count; ++pattern) {
      const std::size_t pair = pattern / columns;
      const Rect input{
          std::round(body.x) + (width + kTileGap) * static_cast<double>(pattern % columns),
          std::round(body.y) + (2 * height + kTileGap + kTilePairGap) * static_cast<double>(pair), width,
          std::round(width * image_.aspect())};
      canvas.add(image_(input, part.inputs.row(pattern)));
      tiles_.push_back({input.x, input.bottom() + kTileGap, input.width, input.height});
      patterns.push_back(pattern);
      if (pattern % columns > 0) continue;
      canvas.add(Text{"in", {input.x - 7, input.center().y}, kNoteFont, canvas.theme.muted, Align::right});
      canvas.add(
          Text{"out", {input.x - 7, tiles_.back().center().y}, kNoteFont, canvas.theme.muted, Align::right});
    }
    inputs_ = part.inputs.subset(patterns);
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    const Matrix outputs = outputs_of(moment.network, inputs_);
    for (std::size_t pattern = 0; pattern < outputs.rows; ++pattern)
      canvas.add(image_(tiles_[pattern], outputs.row(pattern)));
  }

 private:
  ImagePainter image_;
  Matrix inputs_;
  std::vector<Rect> tiles_;  // of the outputs
};

// Other patterns are points in the plane of their largest variance, each tied to its reconstruction.
class PointReconstructions {
 public:
  PointReconstructions(const ViewContext& context, const Canvas& canvas)
      : inputs_(sample_of(judged_part(context.dataset()), 150).inputs), plane_(principal_plane(inputs_)) {
    Extent across;
    Extent up;
    for (std::size_t pattern = 0; pattern < inputs_.rows; ++pattern) {
      places_.push_back(plane_.of(inputs_.row(pattern)));
      across.include(places_.back().x);
      up.include(places_.back().y);
    }
    const Theme& theme = canvas.theme;
    chart_ = draw_chart(canvas, context.area,
                        {.title = "Reconstructions",
                         .x = context.axis("across", linear_axis(across, 0.1, "direction 1")),
                         .y = context.axis("up", linear_axis(up, 0.1, "direction 2")),
                         .legend = {{.label = "input", .mark = input_mark(theme)},
                                    {.label = "output", .mark = output_mark(theme)}}});
    for (Point& place : places_) place = chart_.at(place.x, place.y);
    canvas.marks(places_, input_mark(theme));
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    const Matrix outputs = outputs_of(moment.network, inputs_);
    std::vector<Polyline> ties;
    std::vector<Point> places;
    for (std::size_t pattern = 0; pattern < outputs.rows; ++pattern) {
      const Point value = plane_.of(outputs.row(pattern));
      const Point place = chart_.at(value.x, value.y);
      if (const auto tie = clipped(Segment{places_[pattern], place}, chart_.plot))
        ties.push_back({tie->from, tie->to});
      if (chart_.holds(place)) places.push_back(place);
    }
    canvas.lines(std::move(ties), {canvas.theme.tint(canvas.theme.muted, 0.6)});
    canvas.marks(std::move(places), output_mark(canvas.theme));
  }

 private:
  static Mark input_mark(const Theme& theme) { return {theme.muted, 5, false}; }
  static Mark output_mark(const Theme& theme) { return {theme.output, 3}; }

  Matrix inputs_;
  Projection plane_;
  std::vector<Point> places_;
  Chart chart_;
};

Painter prepare_reconstructions(const ViewContext& context, const Canvas& canvas) {
  return (context.dataset().coding.image ? prepared<ImageReconstructions>
                                         : prepared<PointReconstructions>)(context, canvas);
}

Obstacle reconstructions_obstacle(const Subject& subject) {
  return subject.dataset.coding.autoencodes ? Obstacle() : "needs an autoencoder, as --autoencode makes one";
}

}  // namespace

extern const View kReconstructionsView{
    "reconstructions",
    reconstructions_obstacle,
    [](const Subject&) { return SizeHint{.weight = 1.8, .narrowest = 1, .widest = 2.6}; },
    prepare_reconstructions,
    "",
    true};

}  // namespace mlpviz
