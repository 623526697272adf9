#include "core/views/frame_composer.h"

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/scene/legend.h"
#include "core/views/common/frame_layout.h"
#include "core/views/common/headings.h"
#include "core/views/common/lane_heading.h"
#include "core/views/option_checks.h"
#include "core/views/view.h"

namespace mlpviz {
namespace {

using Views = std::vector<const View*>;

struct ChosenViews {
  std::vector<Views> own;  // of each run
  Views joint;

  bool share_a_caption() const {
    return own.size() > 1 && own.front().size() == 1 && own.front().front()->one_caption &&
           std::ranges::count(own, own.front()) == std::ssize(own);
  }
};

Subject subject_of(const RecordedRun& run, const PictureOptions& pictures) {
  return {run.learning, run.dataset, run.last().network, pictures.layer};
}

// By default, each run of a race shows only the view that says the most, over the error of all.
ChosenViews views_shown(std::span<const RecordedRun> runs, const PictureOptions& pictures) {
  const bool race = runs.size() > 1;
  ChosenViews chosen;
  for (const RecordedRun& run : runs) {
    Names names = views_for(pictures.views, subject_of(run, pictures));
    if (race && pictures.views.empty()) {
      std::erase(names, "error");
      names = {names[run.dataset.coding.autoencodes ? 0 : std::min<std::size_t>(names.size() - 1, 1)]};
      if (run.learning.epochs > 0) names.emplace_back("error");
    }
    Views& own = chosen.own.emplace_back();
    for (const View* view : applicable_views(names, subject_of(run, pictures))) {
      if (!race || view->joins == nullptr || !view->joins(runs))
        own.push_back(view);
      else if (!std::ranges::contains(chosen.joint, view))
        chosen.joint.push_back(view);
    }
  }
  return chosen;
}

std::vector<SizeHint> hints_of(const Views& views, const Subject& subject) {
  std::vector<SizeHint> hints;
  for (const View* view : views) hints.push_back(view->hint(subject));
  return hints;
}

}  // namespace

struct FrameComposer::Plan {
  std::vector<RecordedRun> runs;
  Theme theme;
  FrameLayout layout = {};
  Picture backdrop = {};
  std::optional<LaneHeading> lane_heading = {};     // in a race
  std::vector<std::vector<Painter>> painters = {};  // [run][view]
  std::vector<Painter> joint_painters = {};
  Handles handles = {};

  bool is_race() const { return runs.size() > 1; }

  Heading progress(std::span<const Snapshot> moments) const {
    // Weights that are only evaluated may well have been trained elsewhere, so "epoch 0" would mislead.
    const bool has_time = is_race() || runs.front().learning.epochs > 0 || runs.front().shows_updates();
    return {has_time ? time_text(runs, moments) : "",
            is_race() ? "" : score_text(runs.front(), moments.front())};
  }

  // Earlier frames may have somewhat longer figures than the last.
  Heading widest_progress() const {
    std::vector<Snapshot> ends;
    ends.reserve(runs.size());
    for (const RecordedRun& run : runs)
      ends.push_back({run.last().score,
                      {},
                      run.shows_updates() || run.within_epochs ? std::optional(run.updates()) : std::nullopt,
                      {}});
    Heading widest = progress(ends);
    widest.title += "0";
    if (!is_race()) widest.subtitle += runs.front().history().outcome.best ? "00000000" : "000";
    return widest;
  }

  void prepare_own(const ChosenViews& views, const PictureOptions& pictures,
                   std::map<const View*, SharedAxes>& axes, const Canvas& canvas) {
    painters.assign(runs.size(), {});
    for (std::size_t run = 0; run < runs.size(); ++run) {
      for (std::size_t place = 0; const View* view : views.own[run])
        painters[run].push_back(view->prepare(
            {{&runs[run], 1}, pictures, layout.panels[run][place++], axes.at(view), handles}, canvas));
    }
  }
};

FrameComposer::FrameComposer(std::vector<RecordedRun> recorded, const PictureOptions& pictures,
                             const TextMeasure& measure) {
  auto plan = std::make_unique<Plan>(Plan{std::move(recorded), theme_for(pictures)});
  const std::vector<RecordedRun>& runs = plan->runs;
  const ChosenViews views = views_shown(runs, pictures);
  std::map<const View*, SharedAxes> axes;
  const auto ranges = ranges_by_axis(pictures, runs.front().dataset.coding);
  for (const View& view : all_views()) axes.emplace(&view, ranges);

  FrameContents contents{{}, hints_of(views.joint, subject_of(runs.front(), pictures)), [&](double width) {
                           return LaneHeading(runs, width, measure).height();
                         }};
  for (std::size_t run = 0; run < runs.size(); ++run)
    contents.own.push_back(hints_of(views.own[run], subject_of(runs[run], pictures)));
  const Heading heading{pictures.title, setup_text(runs)};
  Page page = page_for(pictures, contents.panels());
  page.make_room_for(heading, plan->widest_progress(), measure);
  plan->layout = frame_layout_for(page, pictures.text_scale, contents);

  // A trial tells a race the axes that hold all its runs, and the caption that they share.
  Shapes discarded;
  SharedCaption caption;
  SharedCaption* const shared = views.share_a_caption() ? &caption : nullptr;
  if (plan->is_race()) plan->prepare_own(views, pictures, axes, {discarded, plan->theme, measure, shared});
  if (shared != nullptr) {
    contents.shared_caption = [&](double width) {
      return draw_caption({discarded, plan->theme, measure}, {0, 0, width, 0}, caption.title, caption.legend)
          .y;
    };
    plan->layout = frame_layout_for(page, pictures.text_scale, contents);
  }
  if (const auto reason = lack_of_room(pictures, contents)) refuse("--text-scale: {}", *reason);

  const FrameLayout& layout = plan->layout;
  plan->backdrop = layout.page.blank(plan->theme);
  plan->backdrop.pixels = {pictures.width, pictures.height};
  const Canvas still{plan->backdrop.still, plan->theme, measure};
  draw_heading(still, layout.page, heading, Align::left,
               widths_of(plan->widest_progress(), layout.page, measure));
  if (plan->is_race()) {
    const LaneHeading& lane = plan->lane_heading.emplace(runs, layout.lanes.front().width, measure);
    for (std::size_t run = 0; run < runs.size(); ++run)
      lane.draw_label(still, layout.lanes[run], runs[run].label, run);
  }
  if (shared != nullptr) draw_caption(still, layout.shared_caption, caption.title, caption.legend);
  plan->prepare_own(views, pictures, axes, {plan->backdrop.still, plan->theme, measure, shared});
  for (std::size_t place = 0; const View* view : views.joint)
    plan->joint_painters.push_back(
        view->prepare({runs, pictures, layout.joint[place++], axes.at(view), plan->handles}, still));
  plan_ = std::move(plan);
}

FrameComposer::~FrameComposer() = default;

const FrameLayout& FrameComposer::layout() const { return plan_->layout; }
const Handles& FrameComposer::handles() const { return plan_->handles; }

Picture FrameComposer::draw(std::size_t frame, std::span<const Snapshot> moments,
                            const TextMeasure& measure) const {
  Picture picture = plan_->backdrop;
  const Canvas canvas{picture.moving, plan_->theme, measure};
  draw_heading(canvas, plan_->layout.page, plan_->progress(moments), Align::right);
  const std::optional<LaneHeading>& lane_heading = plan_->lane_heading;
  for (std::size_t run = 0; run < moments.size(); ++run) {
    for (const Painter& paint : plan_->painters[run]) paint(canvas, moments.subspan(run, 1), frame);
    if (lane_heading)
      lane_heading->draw_figures(canvas, plan_->layout.lanes[run], race_text(plan_->runs[run], moments[run]));
  }
  for (const Painter& paint : plan_->joint_painters) paint(canvas, moments, frame);
  return picture;
}

}  // namespace mlpviz
