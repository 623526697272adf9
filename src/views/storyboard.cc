#include "views/storyboard.h"

#include <algorithm>
#include <cmath>

#include "scene/page.h"
#include "views/error_chart.h"
#include "views/headings.h"
#include "views/view.h"

namespace mlpviz {
namespace {

constexpr double kLeastPanelWidth = 230;
constexpr double kLeastPanelHeight = 165;
constexpr double kLargestZoom = 4;
constexpr double kRunnerHeading = 54;

// Where everything goes. In a race each story has a lane, with its heading on top.
struct Blocking {
  Page page;
  std::vector<Rect> lanes = {};
  std::vector<std::vector<Rect>> panels = {};  // [story][view]
  Rect shared_chart = {};

  bool is_cramped() const {
    return std::any_of(panels.begin(), panels.end(), [](const std::vector<Rect>& own) {
      return std::any_of(own.begin(), own.end(), [](const Rect& panel) {
        return panel.width < kLeastPanelWidth || panel.height < kLeastPanelHeight;
      });
    });
  }
};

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

std::size_t lane_columns(const Rect& area, std::size_t lanes, std::size_t views) {
  const auto panel_side = [&](std::size_t columns) {
    const Rect lane = grid_cells(area, lanes, columns, {kPanelGap, kRowGap}).front();
    const double height = std::max(lane.height - kRunnerHeading, 0.0);
    return std::min(
        {lane.width, height, std::sqrt(std::abs(lane.width) * height / static_cast<double>(views))});
  };
  std::size_t best = lanes;
  for (std::size_t columns = lanes - 1; columns > 0; --columns)
    if (panel_side(columns) > panel_side(best)) best = columns;
  return best;
}

Blocking blocking_on(const Page& page, const std::vector<std::vector<Wish>>& wishes) {
  const Rect body = page.body();
  if (wishes.size() == 1) return {page, {body}, {lay_out(wishes.front(), body)}};
  const std::size_t views = wishes.front().size();
  const double chart_height =
      views == 0 ? body.height - kRunnerHeading * std::ceil(static_cast<double>(wishes.size()) / 4)
                 : std::max(0.29 * body.height, kLeastPanelHeight);
  const Rect top{body.x, body.y, body.width, body.height - chart_height - (views == 0 ? 0 : kRowGap)};
  const std::size_t columns =
      views == 0 ? std::min<std::size_t>(wishes.size(), 4) : lane_columns(top, wishes.size(), views);
  Blocking blocking{page, grid_cells(top, wishes.size(), columns, {kPanelGap, views == 0 ? 0 : kRowGap})};
  blocking.shared_chart = {body.x, body.bottom() - chart_height, body.width, chart_height};
  for (std::size_t story = 0; story < wishes.size(); ++story) {
    const Rect& lane = blocking.lanes[story];
    blocking.panels.push_back(
        lay_out(wishes[story], {lane.x, lane.y + kRunnerHeading, lane.width, lane.height - kRunnerHeading}));
  }
  return blocking;
}

// Where the panels would be too small for their labels, everything is drawn smaller.
Blocking blocking_for(const PictureSettings& pictures, const std::vector<std::vector<Wish>>& wishes) {
  Blocking blocking = blocking_on(page_for(pictures.width, pictures.height), wishes);
  while (blocking.is_cramped() && blocking.page.zoom < kLargestZoom)
    blocking = blocking_on(page_for(pictures.width, pictures.height, 1.12 * blocking.page.zoom), wishes);
  return blocking;
}

}  // namespace

struct Storyboard::Plan {
  std::vector<Story> stories;
  const Theme& theme;
  Blocking blocking = {};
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
  std::vector<std::vector<Wish>> wishes;
  for (const Story& story : plan->stories) {
    casts.push_back(cast_of(story, pictures, plan->is_race()));
    wishes.emplace_back();
    for (const View* view : casts.back()) wishes.back().push_back(view->wish(subject_of(story)));
  }
  plan->blocking = blocking_for(pictures, wishes);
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
  if (plan->is_race())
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
    canvas.add(Text{canvas.fitted(score_text(plan_->stories[story], moments[story]), font, lane.width + 24),
                    {lane.x, lane.y + 33},
                    font,
                    plan_->theme.muted});
  }
  if (plan_->shared_chart) plan_->shared_chart->draw(canvas, moments);
  return picture;
}

}  // namespace mlpviz
