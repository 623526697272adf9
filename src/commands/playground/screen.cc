#include "commands/playground/screen.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "commands/explain/explanation.h"
#include "commands/explain/explanation_limits.h"
#include "commands/explain/on_paper.h"
#include "commands/explain/slide_composer.h"
#include "commands/explain/walkthrough.h"
#include "core/views/option_checks.h"
#include "core/views/view.h"

namespace mlpviz {
namespace {

constexpr int kNarrowWindow = 640;

Names applying(const Names& names, const Subject& subject) {
  Names views;
  for (const std::string& name : names) {
    const View& view = view_named(name);
    if (!view.obstacle(subject) && !std::ranges::contains(views, view.name)) views.emplace_back(view.name);
  }
  return views;
}

// A view may show the test patterns, or a sample, and a new point would not be among those.
void ring_points(const Canvas& canvas, const std::vector<Chart>& charts, const HandPoints& points) {
  for (const Chart& chart : charts) {
    for (const std::vector<double>& row : points.rows) {
      const Point place = chart.at(row[0], row[1]);
      if (!chart.holds(place)) continue;
      const Theme& theme = canvas.theme;
      const Color fill = row.size() > 2 ? theme.series(static_cast<std::size_t>(row[2]) - 1) : theme.muted;
      canvas.add(Circles{{place}, 7, Stroke{theme.ink, 2}, fill});
    }
  }
}

std::string words_of(const Slide& slide) {
  Names sentences{slide.title, slide.remark};
  for (const Working& working : slide.workings)
    sentences.push_back(
        fmt::format("{} = {} = {}", working.name, fmt::join(working.numbers, " "), working.result));
  std::erase(sentences, "");
  return fmt::to_string(fmt::join(sentences, ". "));
}

}  // namespace

PictureOptions looks_of(const Session& session, const Window& window) {
  const Setup& setup = session.setup();
  const Choices choices = choices_of(session.offer(), session.looks());
  PictureOptions looks = settings_from(choices).pictures;
  // A run.json names the light theme though no one chose it.
  if (window.dark && looks.theme == ThemeName::light && choices.rank_of("theme") < kTyped)
    looks.theme = ThemeName::dark;
  looks.bare = true;
  looks.width = std::clamp(window.width, 240, 4096);
  looks.height =
      std::clamp(window.height, looks.width * 3 / 8, looks.width * (looks.width < 900 ? 5 : 3) / 4);
  if (looks.layer >= setup.start.layers.size()) looks.layer.reset();
  if (looks.sample.pattern >= std::max(setup.dataset->train.size(), setup.dataset->test.size()))
    looks.sample = {};
  const Subject subject{setup.settings.learning, *setup.dataset, setup.start, looks.layer};
  looks.views = applying(looks.views, subject);
  if (looks.views.empty()) looks.views = applying(setup.usual_views, subject);
  if (looks.views.empty()) looks.views = default_views(subject);
  looks.ranges.insert(setup.usual_ranges.begin(), setup.usual_ranges.end());
  return looks;
}

void check_some_view_applies(const Session& session) {
  if (!std::ranges::contains(session.looks(), "views", &Option::name)) return;
  const Setup& setup = session.setup();
  const Subject subject{setup.settings.learning, *setup.dataset, setup.start};
  const Names asked = settings_from(choices_of(session.offer(), session.looks())).pictures.views;
  if (applying(asked, subject).empty()) applicable_views(asked, subject);
}

ShownSlide slide_of(Session& session, std::size_t slide, const Window& window, const TextMeasure& measure) {
  const Timeline::Stretch now = session.timeline().from(session.epoch());
  const Dataset& dataset = *now.dataset;
  Settings settings = session.setup().settings;
  settings.learning = now.learning;
  static_cast<PictureOptions&>(settings.pictures) = looks_of(session, window);
  settings.pictures.height =
      std::max(settings.pictures.height, window.width < kNarrowWindow ? window.width * 7 / 4 : 0);
  settings.explanation.notation = settings.pictures.notation.value_or(Notation::threshold);
  settings.explanation.at_epoch = session.epoch();
  settings.explanation.digits = 4;
  const std::size_t most_steps =
      std::min<std::size_t>(updates_per_epoch(now.learning, dataset.train.size()), 4);
  settings.explanation.steps = most_steps;
  check_explainable(now.start.network, settings.explanation, now.learning.batch, dataset.train.size(), true,
                    0);

  const Walkthrough walk = true_on_paper(walk_from(now.start, settings, dataset), settings, dataset).walk;
  if (walk.steps.empty()) refuse("the numbers of this step overflow");
  const std::vector<Slide> slides = sheet_slides(algebra::explanation_of(walk, settings, dataset));
  const Slide& shown = slides[std::min(slide, slides.size() - 1)];
  Picture picture = SlideComposer(walk, settings, dataset, measure).draw(shown, 1, measure);
  return {std::move(picture), shown.chapter_title, words_of(shown), &shown == &slides.back()};
}

void Screen::update(Session& session, const Window& window, const TextMeasure& measure) {
  if (version_ == session.version() && window_ == window) return;
  version_.reset();
  composers_.clear();
  window_ = window;
  looks_ = looks_of(session, window);
  stretch_ = session.timeline().from(session.epoch());
  points_ = session.setup().points;
  recording_ = session.timeline().recording();
  run_.emplace(stretch_.learning, *stretch_.dataset, recording_);

  const Subject subject{stretch_.learning, *stretch_.dataset, stretch_.start.network, looks_.layer};
  const auto compose = [&](PictureOptions looks) {
    take_faulty_options(looks, subject);
    composers_.push_back(std::make_unique<FrameComposer>(std::vector{*run_}, looks, measure));
  };
  if (window.width >= kNarrowWindow) {
    compose(looks_);
  } else {
    for (const std::string& view : looks_.views) {
      PictureOptions alone = looks_;
      alone.views = {view};
      const double aspect = std::clamp(view_named(view).hint(subject).narrowest, 1.0, 1.3);
      alone.height = static_cast<int>(alone.width / aspect);
      compose(alone);
    }
  }
  version_ = session.version();
}

std::vector<Picture> Screen::draw(const Snapshot& moment, const TextMeasure& measure) const {
  std::vector<Picture> pictures;
  pictures.reserve(composers_.size());
  const Theme theme = theme_for(looks_);
  for (const auto& composer : composers_) {
    pictures.push_back(composer->draw(static_cast<std::size_t>(moment.score.epoch), {&moment, 1}, measure));
    if (!points_.alone)
      ring_points({pictures.back().moving, theme, measure}, composer->handles().charts, points_);
  }
  return pictures;
}

std::optional<Parameter> Screen::weight_under(std::size_t picture, Point place) const {
  constexpr double kReach = 10;
  constexpr double kLabelReach = 22;
  if (picture >= composers_.size()) return std::nullopt;
  std::optional<Parameter> nearest;
  double least = kReach;
  const auto consider = [&](double away, const Parameter& weight) {
    if (away >= least) return;
    least = away;
    nearest = weight;
  };
  for (const Diagram& diagram : composers_[picture]->handles().diagrams) {
    for (const Diagram::Link& link : diagram.links) {
      const Parameter weight{link.layer, link.neuron, link.input};
      consider(distance(place, link.line), weight);
      if (link.label && length(place - *link.label) < kLabelReach)
        consider(length(place - *link.label) - kLabelReach, weight);
    }
    for (std::size_t layer = 0; layer + 1 < diagram.tiers.size(); ++layer) {
      const Diagram::Tier& tier = diagram.tiers[layer + 1];
      for (const Diagram::Node& node : tier.nodes) {
        consider(length(place - node.center) - tier.radius, {layer, node.neuron});
        if (tier.annotated)
          consider(length(place - diagram.note_place(tier, node)) - kLabelReach, {layer, node.neuron});
      }
    }
  }
  return nearest;
}

std::optional<Point> Screen::values_under(std::size_t picture, Point place) const {
  if (picture >= composers_.size() || !takes_points(*stretch_.dataset)) return std::nullopt;
  for (const Chart& chart : composers_[picture]->handles().charts) {
    if (chart.holds(place)) return chart.value_at(place);
  }
  return std::nullopt;
}

}  // namespace mlpviz
