#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <ranges>

#include "core/base/names.h"
#include "core/base/text.h"
#include "core/engine/evaluate_many.h"
#include "core/model/parameter_names.h"
#include "core/scene/chart.h"
#include "core/scene/contours.h"
#include "core/scene/typography.h"
#include "core/train/stepper.h"
#include "core/views/common/lane_heading.h"
#include "core/views/common/pattern_sample.h"
#include "core/views/common/patterns.h"
#include "core/views/common/projection.h"
#include "core/views/common/weight_surface.h"
#include "core/views/view.h"

namespace mlpviz {
namespace {

constexpr std::size_t kErrorBands = 14;
constexpr std::size_t kCoarseGrid = 11;
constexpr std::size_t kFineGrid = 65;

// Those of the options, or the only two; else none.
Names named_weights(const ViewContext& context) {
  const bool only_two = context.pictures.plane.empty() && context.network().parameter_count() == 2;
  Names names = only_two ? parameter_names(context.network()) : context.pictures.plane;
  for (std::string& name : names) name = lowercase(name);
  return names;
}

// A run that explodes is followed only up to this epoch, or its path would dwarf all else.
double last_epoch_in_view(const RecordedRun& run) {
  const std::vector<Score>& curve = run.history().curve;
  const auto has_exploded = [&](const Score& score) {
    return score.train.error > 10 * curve.front().train.error;
  };
  if (!has_exploded(curve.back())) return std::numeric_limits<double>::infinity();
  return static_cast<double>(std::ranges::find_if(curve, has_exploded)->epoch);
}

WeightSurface surface_for(const ViewContext& context) {
  std::vector<const RecordedRun*> runs;
  for (const RecordedRun& run : context.runs) runs.push_back(&run);
  std::ranges::stable_sort(runs, {}, [](const RecordedRun* run) { return run->last().score.train.error; });
  if (const Names named = named_weights(context); !named.empty()) {
    const Names all = parameter_names(context.network());
    return {runs.front()->last().network.parameters(), index_of_name(named.at(0), all),
            index_of_name(named.at(1), all)};
  }
  // The ends come first, so that each run ends on its own error; then the paths, backwards.
  const std::size_t columns = context.network().parameter_count();
  Matrix weights = Matrix::zeros(0, columns);
  const auto add = [&](const Network& network) {
    std::ranges::copy(network.parameters(), std::back_inserter(weights.values));
    ++weights.rows;
  };
  for (const RecordedRun* run : runs)
    if (std::isinf(last_epoch_in_view(*run))) add(run->last().network);
  for (const RecordedRun* run : runs) {
    const std::vector<Snapshot>& path = run->path();
    const auto end = std::ranges::upper_bound(path, last_epoch_in_view(*run), {},
                                              [&](const Snapshot& kept) { return run->epochs_at(kept); });
    const auto places = evenly_spaced(static_cast<std::size_t>(end - path.begin()),
                                      std::clamp<std::size_t>(2'000'000 / columns / runs.size(), 6, 400));
    for (const std::size_t place : std::views::reverse(places)) add(path[place].network);
  }
  return WeightSurface(weights);
}

// Rows become columns, with a value put between each two by the cubic through their neighbours.
Field stretched_and_turned(const Field& field) {
  Field finer{field.rect, field.rows, 2 * field.columns - 1};
  finer.values.resize(finer.columns * finer.rows);
  for (std::size_t row = 0; row < field.rows; ++row) {
    const std::span values = std::span(field.values).subspan(row * field.columns, field.columns);
    for (std::size_t place = 0; place < finer.rows; ++place) {
      const std::size_t left = place / 2;
      const std::size_t right = (place + 1) / 2;
      float value = (values[left] + values[right]) / 2;
      if (left < right && left > 0 && right + 1 < values.size())
        value += (2 * value - values[left - 1] - values[right + 1]) / 16;
      finer.values[place * finer.columns + row] = value;
    }
  }
  return finer;
}

// The error over a surface in the space of the weights, and the paths of training on it.
class LandscapePanel {
 public:
  LandscapePanel(const ViewContext& context, const Canvas& canvas)
      : runs_(context.runs), surface_(surface_for(context)) {
    const Theme& theme = canvas.theme;
    for (const RecordedRun& run : runs_) trails_.push_back(trail_of(run));
    const PatternSample pattern_sample(context.dataset(), context.dataset().train,
                                       passes_for(2e6, context.network(), 128, 600));
    ChartSpec spec = chart_spec(context, theme, pattern_sample);
    Field errors = errors_over(context, spec, pattern_sample.patterns());
    spec.color_bar = color_bar(context, errors, theme);
    chart_ = draw_chart(canvas, context.area, spec);
    errors.rect = chart_.plot;
    draw_surface(canvas, std::move(errors), *spec.color_bar);
    for (std::size_t run = 0; run < runs_.size(); ++run) {
      for (Point& place : trails_[run].places) place = chart_.at(place.x, place.y);
      canvas.lines(chart_.visible(trails_[run].places),
                   {theme.tint(path_stroke(theme, run).color, 0.7), 1.3, {2, 4}});
    }
  }

  void operator()(const Canvas& canvas, std::span<const Snapshot> moments, std::size_t /*frame*/) const {
    const Theme& theme = canvas.theme;
    std::vector<Polyline> pasts;
    for (std::size_t run = 0; run < runs_.size(); ++run) {
      const Trail& trail = trails_[run];
      const auto passed =
          std::ranges::upper_bound(trail.epochs, runs_[run].epochs_at(moments[run])) - trail.epochs.begin();
      Polyline& past = pasts.emplace_back(trail.places.begin(), trail.places.begin() + passed);
      const Point now = surface_.place_of(moments[run].network.parameters());
      past.push_back(chart_.at(now.x, now.y));
      canvas.lines(chart_.visible(past), {theme.background, 4.6});
    }
    for (std::size_t run = 0; run < runs_.size(); ++run) {
      const Stroke stroke = path_stroke(theme, run);
      canvas.lines(chart_.visible(pasts[run]), stroke);
      if (trails_[run].each_step) canvas.marks(distinct_steps(pasts[run]), {stroke.color, 3.6});
    }
    for (std::size_t run = 0; run < runs_.size(); ++run) {
      if (chart_.holds(pasts[run].front())) canvas.marks({pasts[run].front()}, start_mark(theme));
      if (!chart_.holds(pasts[run].back())) continue;
      canvas.marks({pasts[run].back()}, {theme.background, 9});
      canvas.marks({pasts[run].back()}, now_mark(theme, run));
    }
    if (!is_race() && trails_.front().each_step) number_steps(canvas, pasts.front());
  }

 private:
  struct Trail {
    std::vector<double> epochs;
    Polyline places;
    bool each_step = false;
  };

  bool is_race() const { return runs_.size() > 1; }
  Stroke path_stroke(const Theme& theme, std::size_t run) const {
    return is_race() ? race_stroke(theme, run) : Stroke{theme.ink, 2.2};
  }
  static Mark start_mark(const Theme& theme) { return {theme.ink, 6, false}; }
  Mark now_mark(const Theme& theme, std::size_t run) const {
    return {is_race() || theme.greyscale ? path_stroke(theme, run).color : theme.series(0), 7};
  }

  Trail trail_of(const RecordedRun& run) const {
    Trail trail;
    const auto add = [&, last = last_epoch_in_view(run)](double epochs, const Network& network) {
      if (epochs > last) return;
      trail.epochs.push_back(epochs);
      trail.places.push_back(surface_.place_of(network.parameters()));
    };
    for (std::uint64_t update = 0; const Network& network : weights_of_each_update(run))
      add(run.epochs_in(update++), network);
    trail.each_step = !trail.epochs.empty();
    if (trail.each_step) return trail;
    for (const Snapshot& kept : run.path()) add(run.epochs_at(kept), kept.network);
    add(run.epochs_at(run.last()), run.last().network);
    return trail;
  }

  // Short steps merge into a thick line, for which fewer dots suffice.
  std::vector<Point> distinct_steps(const Polyline& steps) const {
    std::vector<Point> dots;
    for (const Point step : steps | std::views::drop(1))
      if (chart_.holds(step) && (dots.empty() || length(step - dots.back()) >= 2)) dots.push_back(step);
    return dots;
  }

  // Steps that go back and forth along one line would look like a single stroke. The last place is the
  // present.
  void number_steps(const Canvas& canvas, const Polyline& steps) const {
    constexpr std::size_t kMostNumbered = 8;
    std::vector<Rect> taken;
    for (std::size_t step = 1; step + 1 < steps.size() && step <= kMostNumbered; ++step) {
      const Point stride = steps[step] - steps[step - 1];
      if (length(stride) < 60) return;
      const Point aside = unit(turned(stride));
      const Text number{std::to_string(step), steps[step] + (aside.y < 0 ? 16 : -16) * aside, kLabelFont,
                        canvas.theme.ink, Align::center};
      const Rect covered = inset(canvas.bounds(number), -2);
      if (!contains(inset(chart_.plot, 10), number.anchor) ||
          std::ranges::any_of(taken, [&](const Rect& other) { return overlap(covered, other); }))
        return;
      taken.push_back(covered);
      canvas.add(number);
    }
  }

  ChartSpec chart_spec(const ViewContext& context, const Theme& theme,
                       const PatternSample& pattern_sample) const {
    Extent across;
    Extent up;
    for (const Trail& trail : trails_) {
      for (const Point place : trail.places) {
        across.include(place.x);
        up.include(place.y);
      }
    }
    // A straight path still has its valley around it.
    const double longer = std::max(across.high - across.low, up.high - up.low);
    for (Extent* extent : {&across, &up}) {
      const double middle = (extent->low + extent->high) / 2;
      for (const double side : {-0.12, 0.12}) extent->include(middle + side * longer);
    }
    const Names named = named_weights(context);
    const bool whole = context.network().parameter_count() == 2;
    const auto title = [&](std::size_t axis) -> std::string {
      if (named.empty()) return axis == 0 ? "main direction" : "second direction";
      return !whole ? named[axis] : named[axis].starts_with('w') ? "weight w" : "bias b";
    };
    ChartSpec spec{.title = "Error landscape",
                   .x = context.axis("landscape-x", linear_axis(across, 0.14, title(0))),
                   .y = context.axis("landscape-y", linear_axis(up, 0.25, title(1))),
                   .legend = {{.label = "start", .mark = start_mark(theme)}},
                   .grid = false};
    if (!is_race()) spec.legend.push_back({.label = "now", .mark = now_mark(theme, 0)});
    if (std::ranges::any_of(trails_, &Trail::each_step))
      spec.legend.push_back({.label = "step", .mark = Mark{theme.ink, 3.6}});
    if (named.empty())
      spec.legend.push_back(
          {longer > 0 ? percent_text(surface_.share_of_motion() > 1 - 1e-9 ? 1 : surface_.share_of_motion()) +
                            " of the motion"
                      : "no motion"});
    else if (!whole)
      spec.legend.push_back({is_race() ? "other weights: the best end's" : "other weights as at the end"});
    if (pattern_sample.is_sample())
      spec.legend.push_back({context.area.width < 420 ? "on " + pattern_sample.count_text()
                                                      : "error on " + pattern_sample.text()});
    return spec;
  }

  Field errors_over(const ViewContext& context, const ChartSpec& spec, const Patterns& patterns) const {
    const std::size_t nodes = passes_for(4e9 / static_cast<double>(patterns.size()), context.network(),
                                         kCoarseGrid * kCoarseGrid, kFineGrid * kFineGrid);
    const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(nodes)));
    const Chart unit_square{{0, 0, 1, 1}, spec.x, spec.y};
    Field field{unit_square.plot, side, side};
    const std::vector<Point> places = field.nodes();
    const auto weights_at = [&](std::size_t node) {
      return surface_.weights_at(unit_square.value_at(places[node]));
    };
    for (const double error : errors_of_many(context.network(), places.size(), weights_at, patterns,
                                             context.dataset().coding, context.run.learning.loss))
      field.values.push_back(static_cast<float>(error));
    return field;
  }

  // The paths of a race need the hues.
  ColorBar color_bar(const ViewContext& context, const Field& errors, const Theme& theme) const {
    Extent own;
    for (const float error : errors.values) own.include(error);
    const Axis all = context.axis("errors", linear_axis(own, 0));
    Extent extent{all.low, all.high};
    const std::optional<AxisKind> kind = context.pictures.error_axis;
    const bool wide = kind ? kind == AxisKind::log : extent.low > 0 && extent.high > 8 * extent.low;
    if (wide) extent.low = std::max(extent.low, 1e-5 * extent.high);
    ColorBar bar{context.axis("error", wide ? log_axis(extent, 0, "error") : linear_axis(extent, 0, "error")),
                 {}};
    for (std::size_t band = 0; band < kErrorBands; ++band) {
      const double share = static_cast<double>(band) / (kErrorBands - 1);
      bar.colors.push_back(is_race() ? theme.tint(theme.muted, 0.7 * share)
                                     : theme.tint(theme.ramp(share), 0.68));
    }
    return bar;
  }

  static void draw_surface(const Canvas& canvas, Field surface, const ColorBar& bar) {
    for (float& value : surface.values)
      value = std::isfinite(value) ? static_cast<float>(bar.axis.share(value)) : 1;
    while (surface.columns < kFineGrid) surface = stretched_and_turned(stretched_and_turned(surface));
    std::vector<double> levels;
    for (std::size_t band = 1; band < kErrorBands; ++band)
      levels.push_back(static_cast<double>(band) / kErrorBands);
    draw_bands(canvas.shapes, surface, levels, bar.colors);
    for (std::size_t band = 0; band < levels.size(); ++band)
      canvas.lines(contour_lines(surface, levels[band]),
                   {mixed(bar.colors[band], canvas.theme.ink, 0.22), 0.7});
  }

  std::span<const RecordedRun> runs_;
  WeightSurface surface_;
  std::vector<Trail> trails_;  // one a run
  Chart chart_;
};

// The error is then the same function of the weights for all.
bool share_a_landscape(std::span<const RecordedRun> runs) {
  const RecordedRun& first = runs.front();
  return std::ranges::all_of(runs, [&](const RecordedRun& run) {
    const Patterns& own = run.dataset.train;
    const Patterns& others = first.dataset.train;
    return run.last().network.widths() == first.last().network.widths() &&
           std::ranges::equal(run.last().network.layers, first.last().network.layers, {}, &Layer::activation,
                              &Layer::activation) &&
           run.learning.loss == first.learning.loss && own.inputs == others.inputs &&
           own.targets == others.targets && own.weights == others.weights;
  });
}

Obstacle landscape_obstacle(const Subject& subject) {
  if (subject.learning.epochs > 0) return std::nullopt;
  return "follows the path of training, and with 0 epochs there is none";
}

}  // namespace

extern const View kLandscapeView{
    .name = "landscape",
    .obstacle = landscape_obstacle,
    .hint = [](const Subject&) { return SizeHint{.weight = 2.6, .narrowest = 1.15, .widest = 2.2}; },
    .prepare = [](const ViewContext& context,
                  const Canvas& canvas) { return Painter(LandscapePanel(context, canvas)); },
    .heeds = "landscape-x landscape-y error --error-axis --plane",
    .joins = share_a_landscape};

}  // namespace mlpviz
