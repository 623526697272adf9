#include "core/views/frame_composer.h"

#include <algorithm>

#include "core/views/common/error_chart.h"
#include "core/views/common/frame_layout.h"
#include "core/views/common/headings.h"
#include "core/views/view.h"

namespace mlpviz {
namespace {

Subject subject_of(const RecordedRun& run) { return {run.learning, run.dataset, run.last().network}; }

// A race shares its error chart, and by default each run shows only the view that says the most.
std::vector<const View*> views_shown(const RecordedRun& run, const PictureOptions& pictures, bool race) {
  const Subject subject = subject_of(run);
  std::vector<std::string> names = pictures.views.empty() ? default_views(subject) : pictures.views;
  if (race) std::erase(names, "error");
  if (race && pictures.views.empty()) names = {names[std::min<std::size_t>(names.size() - 1, 1)]};
  return applicable_views(names, subject);
}

}  // namespace

struct FrameComposer::Plan {
  std::vector<RecordedRun> runs;
  Theme theme;
  FrameLayout layout = {};
  Picture backdrop = {};
  std::vector<std::vector<Painter>> painters = {};  // [run][view]
  std::optional<ErrorChart> shared_chart = {};

  bool is_race() const { return runs.size() > 1; }

  Heading progress(std::span<const Snapshot> moments) const {
    const auto latest =
        std::max_element(moments.begin(), moments.end(), [](const Snapshot& a, const Snapshot& b) {
          return std::pair(a.updates, a.score.epoch) < std::pair(b.updates, b.score.epoch);
        });
    return {time_text(*latest), is_race() ? "" : score_text(runs.front(), moments.front())};
  }

  void draw_title(const Canvas& canvas, const std::string& title) const {
    std::vector<Snapshot> ends;
    ends.reserve(runs.size());
    for (const RecordedRun& run : runs) ends.push_back({run.last().score, {}, {}, {}});
    // Earlier frames may have somewhat longer figures than the last.
    Heading widest = progress(ends);
    widest.title += "000";
    if (!is_race()) widest.subtitle += "000";
    draw_heading(canvas, layout.page, {title, setup_text(runs)}, Align::left,
                 widths_of(widest, layout.page, canvas.measure));
  }

  void draw_lane_label(const Canvas& canvas, std::size_t run) const {
    const Rect& lane = layout.lanes[run];
    Stroke stroke = race_stroke(theme, run);
    stroke.width = 3;
    canvas.line({lane.x + 1, lane.y + 9}, {lane.x + 30, lane.y + 9}, stroke);
    const Font font{18, Weight::bold};
    canvas.add(Text{canvas.fitted(runs[run].label, font, lane.width - 40),
                    {lane.x + 40, lane.y + 9},
                    font,
                    stroke.color});
  }
};

FrameComposer::FrameComposer(std::vector<RecordedRun> runs, const PictureOptions& pictures,
                             const TextMeasure& measure) {
  auto plan = std::make_unique<Plan>(Plan{std::move(runs), theme_for(pictures)});
  std::vector<std::vector<const View*>> views;
  std::vector<std::vector<SizeHint>> hints;
  for (const RecordedRun& run : plan->runs) {
    views.push_back(views_shown(run, pictures, plan->is_race()));
    hints.emplace_back();
    for (const View* view : views.back()) hints.back().push_back(view->hint(subject_of(run)));
  }
  const bool has_curves =
      std::ranges::any_of(plan->runs, [](const RecordedRun& run) { return run.learning.epochs > 0; });
  plan->layout = frame_layout_for(pictures, hints, has_curves);
  plan->backdrop = plan->layout.page.blank(plan->theme);

  plan->backdrop.pixels = {pictures.width, pictures.height};
  const Canvas still{plan->backdrop.still, plan->theme, measure};
  plan->draw_title(still, pictures.title);
  plan->painters.resize(views.size());
  for (std::size_t run = 0; run < views.size(); ++run) {
    if (plan->is_race()) plan->draw_lane_label(still, run);
    for (std::size_t view = 0; view < views[run].size(); ++view)
      plan->painters[run].push_back(
          views[run][view]->prepare({plan->runs[run], pictures, plan->layout.panels[run][view]}, still));
  }
  if (plan->layout.shared_chart.height > 0)
    plan->shared_chart.emplace(plan->runs, plan->layout.shared_chart, still);
  plan_ = std::move(plan);
}

FrameComposer::~FrameComposer() = default;

Picture FrameComposer::draw(std::size_t frame, std::span<const Snapshot> moments,
                            const TextMeasure& measure) const {
  Picture picture = plan_->backdrop;
  const Canvas canvas{picture.moving, plan_->theme, measure};
  draw_heading(canvas, plan_->layout.page, plan_->progress(moments), Align::right);
  for (std::size_t run = 0; run < moments.size(); ++run) {
    for (const Painter& paint : plan_->painters[run]) paint(canvas, moments[run], frame);
    if (!plan_->is_race()) continue;
    const Rect& lane = plan_->layout.lanes[run];
    const Font font{14, Weight::medium};
    canvas.add(Text{canvas.fitted(race_text(plan_->runs[run], moments[run]), font, lane.width + 24),
                    {lane.x, lane.y + 33},
                    font,
                    plan_->theme.muted});
  }
  if (plan_->shared_chart) plan_->shared_chart->draw(canvas, moments);
  return picture;
}

}  // namespace mlpviz
