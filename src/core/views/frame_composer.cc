#include "core/views/frame_composer.h"

#include <algorithm>

#include "core/views/common/error_chart.h"
#include "core/views/common/frame_layout.h"
#include "core/views/common/headings.h"
#include "core/views/view.h"

namespace mlpviz {
namespace {

Subject subject_of(const Story& story) {
  return {story.settings, story.dataset, story.history.outcome.last.network};
}

// A race shares its error chart, and by default each run shows only the view that says the most.
std::vector<const View*> cast_of(const Story& story, const PictureSettings& pictures, bool race) {
  const Subject subject = subject_of(story);
  std::vector<std::string> names = pictures.views.empty() ? default_views(subject) : pictures.views;
  if (race) std::erase(names, "error");
  if (race && pictures.views.empty()) names = {names[std::min<std::size_t>(names.size() - 1, 1)]};
  return applicable_views(names, subject);
}

}  // namespace

struct Storyboard::Plan {
  std::vector<Story> stories;
  const Theme& theme;
  FrameLayout blocking = {};
  Picture backdrop = {};
  std::vector<std::vector<Painter>> painters = {};  // [story][view]
  std::optional<ErrorChart> shared_chart = {};

  bool is_race() const { return stories.size() > 1; }

  Heading progress(std::span<const Snapshot> moments) const {
    const auto latest =
        std::max_element(moments.begin(), moments.end(), [](const Snapshot& a, const Snapshot& b) {
          return std::pair(a.updates, a.score.epoch) < std::pair(b.updates, b.score.epoch);
        });
    return {time_text(*latest), is_race() ? "" : score_text(stories.front(), moments.front())};
  }

  void draw_title(const Canvas& canvas, const std::string& title) const {
    std::vector<Snapshot> ends;
    ends.reserve(stories.size());
    for (const Story& story : stories) ends.push_back({story.history.outcome.last.score, {}, {}, {}});
    // Earlier frames may have somewhat longer figures than the last.
    Heading widest = progress(ends);
    widest.title += "000";
    if (!is_race()) widest.subtitle += "000";
    draw_heading(canvas, blocking.page, {title, setup_text(stories)}, Align::left,
                 widths_of(widest, blocking.page, canvas.measure));
  }

  void draw_runner_label(const Canvas& canvas, std::size_t story) const {
    const Rect& lane = blocking.lanes[story];
    Stroke stroke = runner_stroke(theme, story);
    stroke.width = 3;
    canvas.line({lane.x + 1, lane.y + 9}, {lane.x + 30, lane.y + 9}, stroke);
    const Font font{18, Weight::bold};
    canvas.add(Text{canvas.fitted(stories[story].label, font, lane.width - 40),
                    {lane.x + 40, lane.y + 9},
                    font,
                    stroke.color});
  }
};

Storyboard::Storyboard(std::vector<Story> stories, const PictureSettings& pictures,
                       const TextMeasure& measure) {
  auto plan = std::make_unique<Plan>(Plan{std::move(stories), theme_named(pictures.theme)});
  std::vector<std::vector<const View*>> casts;
  std::vector<std::vector<SizeHint>> hints;
  for (const Story& story : plan->stories) {
    casts.push_back(cast_of(story, pictures, plan->is_race()));
    hints.emplace_back();
    for (const View* view : casts.back()) hints.back().push_back(view->hint(subject_of(story)));
  }
  const bool has_curves = std::ranges::any_of(
      plan->stories, [](const Story& story) { return story.settings.learning.epochs > 0; });
  plan->blocking = blocking_for(pictures, hints, has_curves);
  plan->backdrop = plan->blocking.page.blank(plan->theme);

  const Canvas still{plan->backdrop.still, plan->theme, measure};
  plan->draw_title(still, pictures.title);
  plan->painters.resize(casts.size());
  for (std::size_t story = 0; story < casts.size(); ++story) {
    if (plan->is_race()) plan->draw_runner_label(still, story);
    for (std::size_t view = 0; view < casts[story].size(); ++view)
      plan->painters[story].push_back(casts[story][view]->prepare(
          {plan->stories[story], pictures, plan->blocking.panels[story][view]}, still));
  }
  if (plan->blocking.shared_chart.height > 0)
    plan->shared_chart.emplace(plan->stories, pictures, plan->blocking.shared_chart, still);
  plan_ = std::move(plan);
}

Storyboard::~Storyboard() = default;

Picture Storyboard::draw(std::size_t frame, std::span<const Snapshot> moments,
                         const TextMeasure& measure) const {
  Picture picture = plan_->backdrop;
  const Canvas canvas{picture.moving, plan_->theme, measure};
  draw_heading(canvas, plan_->blocking.page, plan_->progress(moments), Align::right);
  for (std::size_t story = 0; story < moments.size(); ++story) {
    for (const Painter& paint : plan_->painters[story]) paint(canvas, moments[story], frame);
    if (!plan_->is_race()) continue;
    const Rect& lane = plan_->blocking.lanes[story];
    const Font font{14, Weight::medium};
    canvas.add(Text{canvas.fitted(runner_text(plan_->stories[story], moments[story]), font, lane.width + 24),
                    {lane.x, lane.y + 33},
                    font,
                    plan_->theme.muted});
  }
  if (plan_->shared_chart) plan_->shared_chart->draw(canvas, moments);
  return picture;
}

}  // namespace mlpviz
