#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/numbers.h"
#include "core/scene/typography.h"
#include "core/views/common/pattern_sample.h"
#include "core/views/common/patterns.h"
#include "core/views/view.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostConfusedClasses = 200;
constexpr double kLargestConfusionCell = 170;
constexpr double kLeastLabelPitch = 14;
constexpr double kRecallWidth = 54;
constexpr double kMatrixTitleRoom = 22;

// How many patterns of each true class, a row, get each answer, a column.
class ConfusionPanel {
 public:
  ConfusionPanel(const ViewContext& context, const Canvas& canvas)
      : coding_(context.dataset().coding),
        classes_(class_count(coding_)),
        sample_(context.dataset(), judged_part(context.dataset()),
                passes_for(3e9, context.network(), 500, 200'000)),
        totals_(classes_) {
    const Patterns& patterns = sample_.patterns();
    for (std::size_t pattern = 0; pattern < patterns.size(); ++pattern)
      ++totals_[class_of(coding_, patterns.targets.row(pattern))];
    place_matrix(canvas, draw_caption(canvas, context.area, "Confusion", {{sample_.text()}}));
    const std::string longest = std::to_string(*std::ranges::max_element(totals_));
    const double width_per_size = canvas.measure.width(std::string(longest.size(), '0'), {10}) / 10;
    count_font_ = {std::min({std::clamp(7 + 0.17 * cell_.y, kNoteFont.size, 26.0), cell_.y - 2,
                             (cell_.x - 2) / width_per_size}),
                   Weight::medium};
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    const Patterns& patterns = sample_.patterns();
    const Matrix outputs = outputs_of(moment.network, patterns.inputs);
    std::vector<std::size_t> counts(classes_ * classes_);
    for (std::size_t pattern = 0; pattern < patterns.size(); ++pattern)
      ++counts[class_of(coding_, patterns.targets.row(pattern)) * classes_ +
               class_of(coding_, outputs.row(pattern))];
    for (std::size_t truth = 0; truth < classes_; ++truth) {
      for (std::size_t answer = 0; answer < classes_; ++answer)
        draw_cell(canvas, truth, answer, counts[truth * classes_ + answer]);
      if (totals_[truth] == 0 || cell_.y < kLeastLabelPitch) continue;
      canvas.add(Text{percent_text(share(counts[truth * classes_ + truth], truth)),
                      {matrix_.right() + kRecallWidth, cell(truth, 0).center().y},
                      kNoteFont,
                      canvas.theme.ink,
                      Align::right});
    }
  }

 private:
  double share(std::size_t count, std::size_t truth) const {
    return static_cast<double>(count) / static_cast<double>(totals_[truth]);
  }

  Rect cell(std::size_t truth, std::size_t answer) const {
    return {matrix_.x + cell_.x * static_cast<double>(answer),
            matrix_.y + cell_.y * static_cast<double>(truth), cell_.x, cell_.y};
  }

  void draw_cell(const Canvas& canvas, std::size_t truth, std::size_t answer, std::size_t count) const {
    if (count == 0) return;
    const Theme& theme = canvas.theme;
    // The root lets a few mistakes show beside many right answers.
    const double strength = 0.06 + 0.9 * std::sqrt(share(count, truth));
    const Color fill =
        theme.tint(theme.greyscale ? theme.ink : theme.series(truth == answer ? 1 : 0), strength);
    const Rect rect = cell(truth, answer);
    canvas.add(Box{.rect = inset(rect, cell_.y >= 8 ? 1 : 0), .fill = fill});
    if (count_font_.size >= kLeastFontSize)
      canvas.add(Text{std::to_string(count), rect.center(), count_font_, legible_on(fill), Align::center});
  }

  void place_matrix(const Canvas& canvas, const Rect& body) {
    double widest = 0;
    for (std::size_t index = 0; index < classes_; ++index)
      widest = std::max(widest, canvas.measure.width(class_name(coding_, index), kNoteFont));
    const auto count = static_cast<double>(classes_);
    const double name_room = std::min(widest, 0.3 * body.width);
    const double left = kMatrixTitleRoom + name_room + 8;
    const double width = std::min((body.width - left - kRecallWidth) / count, kLargestConfusionCell);
    const auto cell_above = [&](double names) {
      const double height = std::min((body.height - names - 8 - kMatrixTitleRoom) / count, width);
      const Point exact{std::min(width, 2.2 * height), height};
      return height >= 8 ? Point{std::floor(exact.x), std::floor(exact.y)} : exact;
    };
    // Names below the columns shrink a little before they are turned upright.
    const double shrink = std::min((cell_above(14).x - 5) / widest, 1.0);
    const bool upright = shrink * kNoteFont.size < kLeastFontSize;
    const double foot = upright ? std::min(widest, 0.35 * body.height) : 14;
    cell_ = cell_above(foot);
    const double spare = body.width - left - kRecallWidth - count * cell_.x;
    matrix_ = {std::round(body.x + left + spare / 2), std::round(body.y), count * cell_.x, count * cell_.y};
    draw_labels(canvas, name_room, foot, upright, {kNoteFont.size * (upright ? 1 : shrink), Weight::medium});
  }

  void draw_labels(const Canvas& canvas, double name_room, double foot, bool upright,
                   const Font& foot_font) const {
    const Theme& theme = canvas.theme;
    const auto stride = static_cast<std::size_t>(std::ceil(kLeastLabelPitch / cell_.y));
    std::vector<Polyline> rules;
    for (std::size_t index = 0; index < classes_; index += stride) {
      const std::string name = class_name(coding_, index);
      const Rect own = cell(index, index);
      canvas.add(Text{canvas.fitted(name, kNoteFont, name_room),
                      {matrix_.x - 8, own.center().y},
                      kNoteFont,
                      theme.ink,
                      Align::right});
      canvas.add(Text{canvas.fitted(name, foot_font, upright ? foot : cell_.x - 4),
                      {own.center().x, matrix_.bottom() + (upright ? 8 : 15)},
                      foot_font,
                      theme.ink,
                      upright ? Align::right : Align::center,
                      upright});
      if (index == 0 || stride > 1) continue;
      rules.push_back({{matrix_.x, own.y}, {matrix_.right(), own.y}});
      rules.push_back({{own.x, matrix_.y}, {own.x, matrix_.bottom()}});
    }
    canvas.lines(std::move(rules), {theme.grid});
    canvas.add(Box{inset(matrix_, -0.5), Stroke{theme.faint}});
    const Font font{14, Weight::medium};
    canvas.add(Text{
        "predicted", {matrix_.center().x, matrix_.bottom() + foot + 21}, font, theme.muted, Align::center});
    canvas.add(Text{
        "true", {matrix_.x - name_room - 24, matrix_.center().y}, font, theme.muted, Align::center, true});
    if (stride == 1)
      canvas.add(Text{"right",
                      {matrix_.right() + kRecallWidth, matrix_.bottom() + 15},
                      kNoteFont,
                      theme.muted,
                      Align::right});
  }

  const Coding& coding_;
  std::size_t classes_;
  PatternSample sample_;
  std::vector<std::size_t> totals_;  // of each true class
  Rect matrix_;
  Point cell_;  // its width and height
  Font count_font_;
};

Obstacle confusion_obstacle(const Subject& subject) {
  const Coding& coding = subject.dataset.coding;
  if (coding.task == Task::regress) return "needs classes, and the target is a quantity; try 'fit'";
  if (coding.targets.size() > 1)
    return fmt::format("needs one target column, and the data has {}; try 'outputs'", coding.targets.size());
  if (class_count(coding) > kMostConfusedClasses)
    return fmt::format("shows up to {} classes, and the data has {}", kMostConfusedClasses,
                       grouped_text(class_count(coding)));
  return std::nullopt;
}

SizeHint confusion_size_hint(const Subject& subject) {
  return {.weight = class_count(subject.dataset.coding) > 5 ? 2.6 : 0.9, .narrowest = 1.1, .widest = 1.5};
}

}  // namespace

extern const View kConfusionView{
    "confusion", confusion_obstacle, confusion_size_hint, prepared<ConfusionPanel>, "", true};

}  // namespace mlpviz
