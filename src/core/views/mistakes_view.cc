#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/scene/legend.h"
#include "core/views/common/image_tiles.h"
#include "core/views/common/pattern_sample.h"
#include "core/views/common/patterns.h"
#include "core/views/view.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr double kMistakeNameRoom = 36;
constexpr double kMistakeGap = 10;

// The first images that the network gets wrong, with its answer over the right one.
class MistakesPanel {
 public:
  MistakesPanel(const ViewContext& context, const Canvas& canvas)
      : coding_(context.dataset().coding), part_(judged_part(context.dataset())), image_(context.dataset()) {
    const std::string first = "the first wrong " + pattern_noun(context.dataset(), part_) + "s";
    body_ = draw_caption(canvas, context.area, "Mistakes", {{first}, {"answer in bold, truth below"}});
    double pitch = 84;
    for (std::size_t index = 0; index < class_count(coding_); ++index)
      pitch = std::max(pitch, std::min(canvas.measure.width(class_name(coding_, index), kAnswerFont), 130.0) +
                                  kMistakeGap);
    // Large panels get larger images, not ever more.
    pitch = std::max(pitch, std::sqrt(body_.width * body_.height / 60));
    const double columns = std::max(std::floor((body_.width + kMistakeGap) / pitch), 1.0);
    pitch = (body_.width + kMistakeGap) / columns;
    const double rows = std::max(
        std::round(body_.height / ((pitch - kMistakeGap) * image_.aspect() + kMistakeNameRoom + 4)), 1.0);
    cells_ = grid_cells(body_, static_cast<std::size_t>(rows * columns), static_cast<std::size_t>(columns),
                        {kMistakeGap, 4});
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    constexpr std::size_t kPatternsAtOnce = 64;
    std::size_t shown = 0;
    for (std::size_t start = 0; start < part_.size() && shown < cells_.size(); start += kPatternsAtOnce) {
      std::vector<std::size_t> patterns(std::min(kPatternsAtOnce, part_.size() - start));
      std::iota(patterns.begin(), patterns.end(), start);
      const Matrix outputs = outputs_of(moment.network, part_.inputs.subset(patterns));
      for (std::size_t row = 0; row < outputs.rows && shown < cells_.size(); ++row) {
        const std::size_t answer = class_of(coding_, outputs.row(row));
        if (answer != class_of(coding_, part_.targets.row(start + row)))
          draw_mistake(canvas, cells_[shown++], start + row, answer);
      }
    }
    if (shown == 0)
      canvas.add(Text{"All are right.", body_.center(), kLabelFont, canvas.theme.muted, Align::center});
  }

 private:
  static constexpr Font kAnswerFont{13, Weight::bold};

  static Color answer_color(const Theme& theme) { return theme.greyscale ? theme.ink : theme.series(0); }

  void draw_mistake(const Canvas& canvas, const Rect& cell, std::size_t pattern, std::size_t answer) const {
    const double width =
        std::floor(std::max(std::min(cell.width, (cell.height - kMistakeNameRoom) / image_.aspect()), 4.0));
    const Rect tile{std::round(cell.center().x - width / 2), std::round(cell.y), width,
                    std::round(width * image_.aspect())};
    canvas.add(image_(tile, part_.inputs.row(pattern)));
    const auto write = [&](std::size_t index, double below, const Font& font, Color color) {
      canvas.add(Text{canvas.fitted(class_name(coding_, index), font, cell.width + kMistakeGap - 2),
                      {tile.center().x, tile.bottom() + below},
                      font,
                      color,
                      Align::center});
    };
    write(answer, 11, kAnswerFont, answer_color(canvas.theme));
    write(class_of(coding_, part_.targets.row(pattern)), 27, kNoteFont, canvas.theme.ink);
  }

  const Coding& coding_;
  const Patterns& part_;
  ImagePainter image_;
  Rect body_;
  std::vector<Rect> cells_;
};

Obstacle mistakes_obstacle(const Subject& subject) {
  const Coding& coding = subject.dataset.coding;
  if (coding.task == Task::regress) return "needs images with classes";
  if (!coding.image) return "needs images as inputs; try 'confusion'";
  return std::nullopt;
}

}  // namespace

extern const View kMistakesView{
    "mistakes",
    mistakes_obstacle,
    [](const Subject&) { return SizeHint{.weight = 2.4, .narrowest = 0.7, .widest = 4}; },
    prepared<MistakesPanel>,
    "",
    true};

}  // namespace mlpviz
