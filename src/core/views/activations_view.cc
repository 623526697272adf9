#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/base/numbers.h"
#include "core/model/answer.h"
#include "core/scene/typography.h"
#include "core/views/common/activity.h"
#include "core/views/common/pattern_sample.h"
#include "core/views/common/patterns.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostDiagramNeurons = 12;  // in a tier
constexpr std::size_t kMostDiagramLayers = 6;
constexpr double kVerdictRoom = 34;

bool suits_diagram(const Network& network, const Coding& coding) {
  const std::vector<std::size_t> widths = network.widths();
  return !coding.image && network.layers.size() <= kMostDiagramLayers &&
         *std::ranges::max_element(widths) <= kMostDiagramNeurons;
}

// A layer without bounds of its own is scaled to what it gives over the run, but for its rarest values.
ActivityScales activity_scales(const ViewContext& context) {
  const Network& last = context.network();
  const Matrix inputs = sample_of(judged_part(context.dataset()), passes_for(2e7, last, 32, 200)).inputs;
  std::vector<std::vector<float>> seen(last.layers.size());
  for (const Network* network : networks_along(context.run.history(), 6)) {
    const std::vector<Signals> signals = signals_of(*network, inputs);
    for (std::size_t layer = 0; layer < seen.size(); ++layer)
      seen[layer].append_range(signals[layer].outputs.values);
  }
  Extent extent;
  const double usual = usual_reach(inputs.values);
  for (const double input : inputs.values) extent.include(std::clamp(input, -usual, usual));
  ActivityScales scales{linear_axis(extent, 0)};
  for (std::size_t layer = 0; layer < seen.size(); ++layer) {
    const Activation activation = last.layers[layer].activation;
    const Interval range = range_of(activation);
    const double reach =
        context.largest("layer " + std::to_string(layer), usual_reach(std::move(seen[layer])));
    scales.push_back(std::isfinite(range.length())
                         ? Axis{range.low, range.high}
                         : Axis{activation == Activation::linear ? -reach : 0, reach});
  }
  return scales;
}

// For one pattern, each neuron's output as brightness, and what the network makes of it.
class ActivationsPanel {
 public:
  ActivationsPanel(const ViewContext& context, const Canvas& canvas)
      : dataset_(context.dataset()),
        sample_(context.pictures.sample),
        part_(sample_.pattern < dataset_.test.size() ? dataset_.test : dataset_.train) {
    const Theme& theme = canvas.theme;
    const bool small = suits_diagram(context.network(), dataset_.coding);
    Legend legend = brightness_legend(theme);
    if (small)
      legend.insert(legend.end(), {{"excites", theme.weight(1, 2.5)}, {"inhibits", theme.weight(-1, 2.5)}});
    Rect body = draw_caption(canvas, context.area, "Activations", legend);
    verdict_ = {body.x, body.bottom() - kVerdictRoom, body.width, kVerdictRoom};
    body.height -= kVerdictRoom;
    const ActivityScales scales = activity_scales(context);
    if (small) table_ = activity_table(context, canvas, body, scales, part_);
    painter_ = (small ? activity_diagram : activity_blocks)(context, canvas, body, scales);
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t frame) const {
    const std::size_t pattern = (sample_.pattern + (sample_.cycle ? frame : 0)) % part_.size();
    const std::vector<float>& own = moment.own_inputs;
    const Matrix inputs = own.empty() ? part_.inputs.subset({&pattern, 1}) : Matrix{1, own.size(), own};
    Activity activity{moment.network, {inputs.values}, {}, pattern};
    if (own.empty()) activity.targets = part_.targets.row(pattern);
    for (Signals& layer : signals_of(moment.network, inputs))
      activity.values.push_back(std::move(layer.outputs.values));
    painter_(canvas, activity);
    if (table_) (*table_)(canvas, activity);
    draw_verdict(canvas, pattern, activity);
  }

 private:
  // What a row of outputs or of targets says: a class, bits or quantities.
  std::string meaning(std::span<const float> values) const {
    const Coding& coding = dataset_.coding;
    if (coding.task == Task::classify && coding.targets.size() == 1)
      return class_name(coding, class_of(coding, values));
    std::vector<std::string> parts;
    parts.reserve(values.size());
    for (std::size_t output = 0; output < values.size(); ++output)
      parts.push_back(coding.task == Task::regress
                          ? figure_text(output_scaling(coding, output).to_user(values[output]))
                          : std::to_string(class_of(coding, values.subspan(output, 1))));
    return fmt::to_string(fmt::join(parts, coding.task == Task::regress ? ", " : " "));
  }

  // The outputs; of those that compete, the largest becomes a yes and the others a no.
  std::vector<float> answer_levels(const Activity& activity) const {
    const Coding& coding = dataset_.coding;
    const std::vector<float>& outputs = activity.values.back();
    if (!outputs_compete(coding, activity.network)) return outputs;
    std::vector<float> levels(outputs.size(), static_cast<float>(coding.target_levels.low));
    levels[largest_place(outputs)] = static_cast<float>(coding.target_levels.high);
    return levels;
  }

  std::string pattern_text(std::size_t pattern) const {
    const std::vector<std::size_t>& rows =
        &part_ == &dataset_.test ? dataset_.test_rows : dataset_.train_rows;
    return fmt::format("{} {}{}", pattern_noun(dataset_, part_), grouped_text(pattern + 1),
                       rows.empty() ? "" : fmt::format(" (row {})", grouped_text(rows[pattern])));
  }

  void draw_verdict(const Canvas& canvas, std::size_t pattern, const Activity& activity) const {
    const Theme& theme = canvas.theme;
    const std::string answer = meaning(answer_levels(activity));
    const bool own = activity.targets.empty();
    const std::string truth = own ? "" : meaning(activity.targets);
    Text verdict{
        "", {verdict_.right(), verdict_.center().y + 2}, {18, Weight::bold}, theme.ink, Align::right};
    if (dataset_.coding.autoencodes) {
      verdict.text = "reconstruction";
    } else if (own) {
      verdict.text = "answer " + answer;
    } else if (dataset_.coding.task == Task::regress) {
      verdict.text = fmt::format("answer {} · target {}", answer, truth);
    } else {
      verdict.text = answer == truth ? fmt::format("answer {} · right", answer)
                                     : fmt::format("answer {} · wrong, should be {}", answer, truth);
      if (!theme.greyscale) verdict.color = theme.series(answer == truth ? 2 : 0);
    }
    // The pattern's name gives way to a long verdict.
    const Text name{
        own ? "Your own" : pattern_text(pattern), {verdict_.x, verdict.anchor.y}, kLabelFont, theme.muted};
    const double beside = verdict_.right() - canvas.bounds(name).right() - 16;
    const bool named = 0.75 * canvas.bounds(verdict).width <= beside;
    const double room = named ? beside : verdict_.width;
    verdict.font.size *= std::clamp(0.98 * room / canvas.bounds(verdict).width, 0.73, 1.0);
    verdict.text = canvas.fitted(verdict.text, verdict.font, room);
    if (named) canvas.add(name);
    canvas.add(std::move(verdict));
  }

  const Dataset& dataset_;
  Sample sample_;
  const Patterns& part_;
  Rect verdict_;
  ActivityPainter painter_;
  std::optional<ActivityPainter> table_;
};

SizeHint activations_size_hint(const Subject& subject) {
  if (suits_diagram(subject.network, subject.dataset.coding) && subject.dataset.train.size() > kFewPatterns)
    return {.weight = 1.5, .narrowest = 1, .widest = 1.7};
  return {.weight = 2.2, .narrowest = 1.9, .widest = 3};
}

}  // namespace

extern const View kActivationsView{"activations", always_applies, activations_size_hint,
                                   prepared<ActivationsPanel>};

}  // namespace mlpviz
