#include "core/views/common/score_chart.h"

namespace mlpviz {
namespace {

template <ScoreChart::Figure figure>
Painter prepare_scores(const ViewContext& context, const Canvas& still) {
  return ScoreChart(figure, context, still);
}

// The gap between the training and the held-out curve needs height.
SizeHint scores_size_hint(const Subject& subject) {
  if (subject.dataset.test.size() + subject.dataset.validation.size() > 0)
    return {.weight = 1.1, .narrowest = 1.2, .widest = 3, .strip = true};
  return {.weight = 0.6, .narrowest = 1.5, .widest = 7, .strip = true};
}

Obstacle accuracy_obstacle(const Subject& subject) {
  if (subject.dataset.coding.task == Task::classify) return std::nullopt;
  return "needs classes, and the target is a quantity; try 'error'";
}

bool joins_any(std::span<const RecordedRun>) { return true; }

}  // namespace

extern const View kErrorView{.name = "error",
                             .obstacle = always_applies,
                             .hint = scores_size_hint,
                             .prepare = prepare_scores<ScoreChart::Figure::error>,
                             .heeds = "epoch error --error-axis",
                             .joins = joins_any};

extern const View kAccuracyView{.name = "accuracy",
                                .obstacle = accuracy_obstacle,
                                .hint = scores_size_hint,
                                .prepare = prepare_scores<ScoreChart::Figure::accuracy>,
                                .heeds = "epoch accuracy",
                                .joins = joins_any};

}  // namespace mlpviz
