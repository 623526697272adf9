#include "commands/explain/step_diagram.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/scene/typography.h"
#include "core/views/common/links.h"

namespace mlpviz {
namespace {

using Phase = Focus::Phase;

constexpr double kNumberPitch = 19;
constexpr double kTargetRoom = 96;
constexpr Font kFreshFont{15, Weight::bold};

// The neurons go by the symbols of the equations.
Coding symbols_for(const Network& network) {
  const auto columns = [](const std::string& stem, std::size_t count) {
    std::vector<Column> all;
    for (std::size_t k = 1; k <= count; ++k)
      all.push_back({count == 1 ? stem : stem + std::to_string(k), {}, {}});
    return all;
  };
  Coding coding;
  coding.inputs = columns("x", network.inputs());
  coding.targets = columns("y", network.outputs());
  return coding;
}

// How many numbers fit between two neurons of a tier.
int number_lines(const Diagram::Tier& tier) {
  if (tier.radius < 9) return 0;
  if (tier.nodes.size() == 1) return 3;
  const double gap = tier.nodes[1].center.y - tier.nodes[0].center.y - 2 * tier.radius;
  return gap >= 3 * kNumberPitch + 8 ? 3 : gap >= kNumberPitch ? 1 : 0;
}

// Line -1 is above the neuron; 1 and 2 are below it.
Point number_place(const Diagram::Tier& tier, const Diagram::Node& node, int line) {
  const double reach = tier.radius + 11 + (std::abs(line) - 1) * kNumberPitch;
  return node.center + Point{0, line < 0 ? -reach : reach};
}

std::string number_text(double value, const ExplanationSettings& explanation) {
  return figure_text(value, std::min(static_cast<int>(explanation.digits), 4));
}

}  // namespace

Color phase_color(const Theme& theme, Phase phase) {
  if (theme.greyscale || phase == Phase::given) return theme.ink;
  return theme.series(phase == Phase::update ? 2 : phase == Phase::backward ? 0 : 1);
}

// One picture's worth of the diagram.
class StepDiagram::Moment {
 public:
  Moment(const StepDiagram& owner, const Canvas& canvas, const Focus& focus, double arrival)
      : owner_(owner),
        canvas_(canvas),
        theme_(canvas.theme),
        focus_(focus),
        step_(owner.walk_.steps[focus.step]),
        arrival_(arrival),
        accent_(phase_color(canvas.theme, focus.phase)) {}

  void draw() const {
    const Diagram& diagram = owner_.diagram_;
    for (const Diagram::Link& link : diagram.links) draw_link(link);
    for (const Diagram::Link& link : diagram.links) {
      if (carries_a_signal(link)) draw_signal(link);
    }
    for (const Diagram::Link& link : diagram.links) {
      if (link.label) draw_weight(link);
    }
    for (std::size_t tier = 0; tier < diagram.tiers.size(); ++tier) {
      for (const Diagram::Node& node : diagram.tiers[tier].nodes) draw_numbers(tier, node);
    }
    if (shows_a_pattern()) draw_targets();
  }

 private:
  bool is_now(Phase phase, std::size_t layer) const { return focus_.phase == phase && focus_.layer == layer; }

  // The forward pass goes up through the layers, and the later phases come down.
  bool is_done(Phase phase, std::size_t layer) const {
    if (focus_.phase != phase) return focus_.phase > phase;
    if (focus_.layer == layer) return arrival_ >= 1;
    return phase == Phase::forward ? layer < focus_.layer : layer > focus_.layer;
  }

  // A batch's start and its update belong to no single pattern.
  bool shows_a_pattern() const {
    return step_.batch.size() == 1 || (focus_.phase > Phase::given && focus_.phase < Phase::update);
  }

  bool carries_a_signal(const Diagram::Link& link) const {
    return is_now(Phase::forward, link.layer) || (link.layer > 0 && is_now(Phase::backward, link.layer - 1));
  }

  std::string given(double value) const { return number_text(value, owner_.explanation_); }
  std::string result(double value) const { return owner_.explanation_.exercise ? "?" : given(value); }
  std::string starting(double value) const { return focus_.step == 0 ? given(value) : result(value); }

  void put(std::string text, Point place, Color color, bool fresh, Align align = Align::center) const {
    canvas_.label({std::move(text), place, fresh ? kFreshFont : kNumberFont, color, align});
  }

  // In an exercise the lines keep the given weights' looks.
  Stroke stroke_of(const Diagram::Link& link) const {
    const bool moved = is_done(Phase::update, link.layer);
    const Network& network = owner_.explanation_.exercise ? owner_.walk_.steps.front().trace.before
                             : moved                      ? step_.trace.after
                                                          : step_.trace.before;
    const double weight = weight_on(link, network);
    const bool busy =
        focus_.phase == Phase::forward || focus_.phase == Phase::backward || focus_.phase == Phase::update;
    const bool in_focus = !busy || carries_a_signal(link) || is_now(Phase::update, link.layer);
    return theme_.weight(weight, 1 + 2.6 * std::abs(weight) / owner_.largest_weight_, in_focus ? 1 : 0.3);
  }

  void draw_link(const Diagram::Link& link) const {
    Stroke stroke = stroke_of(link);
    const Point end = unit(link.line.to - link.line.from);
    if (carries_a_signal(link) || (is_now(Phase::update, link.layer) && arrival_ >= 1))
      stroke.color = accent_;
    canvas_.line(link.line.from + end, link.line.to - end, stroke);
  }

  void draw_signal(const Diagram::Link& link) const {
    const auto [from, to] =
        focus_.phase == Phase::forward ? link.line : Segment{link.line.to, link.line.from};
    // The arrow keeps clear of the weight, and of the numbers around the neuron.
    Point tip = between(from, to, 0.8);
    if (link.label && length(tip - *link.label) < 42) tip = between(from, to, 0.35);
    canvas_.arrow(tip - 16 * unit(to - from), tip, {accent_, 4});
    if (arrival_ < 1)
      canvas_.add(Circles{{between(from, to, arrival_)}, 7, Stroke{theme_.background, 2}, accent_});
  }

  void draw_weight(const Diagram::Link& link) const {
    const std::string before = starting(weight_on(link, step_.trace.before));
    const std::string after = result(weight_on(link, step_.trace.after));
    if (!is_done(Phase::update, link.layer)) return put(before, *link.label, theme_.ink, false);
    const bool fresh = is_now(Phase::update, link.layer);
    if (!fresh || !owner_.roomy_[link.layer])
      return put(after, *link.label, phase_color(theme_, Phase::update), fresh);
    put(before + " →", *link.label - Point{0, 9}, theme_.muted, false);
    put(after, *link.label + Point{0, 9}, accent_, true);
  }

  // In a deep network, the numbers at a neuron lose digits until they keep clear of the next layer's.
  void put_at_neuron(const std::string& name, double value, bool hidden, Point place, Color color,
                     bool fresh) const {
    for (int digits = std::min(static_cast<int>(owner_.explanation_.digits), 4); digits > 0; --digits) {
      const std::string text = name + (hidden ? "?" : figure_text(value, digits));
      if (fits_a_layer(text)) return put(text, place, color, fresh);
    }
  }

  bool fits_a_layer(const std::string& text) const {
    const std::vector<Diagram::Tier>& tiers = owner_.diagram_.tiers;
    return canvas_.measure.width(text, kFreshFont) + 6 <
           tiers[1].nodes.front().center.x - tiers[0].nodes.front().center.x;
  }

  void draw_bias(std::size_t layer, std::size_t neuron, Point place) const {
    const bool threshold = owner_.explanation_.notation == Notation::threshold;
    const bool frozen = owner_.frozen_biases_;
    const bool moved = is_done(Phase::update, layer) && !frozen;
    const Layer& held = (moved ? step_.trace.after : step_.trace.before).layers[layer];
    const float value = threshold ? held.threshold(neuron) : held.biases[neuron];
    const bool hidden = owner_.explanation_.exercise && !frozen && (moved || focus_.step > 0);
    put_at_neuron(threshold ? "θ " : "b ", value, hidden, place,
                  moved ? phase_color(theme_, Phase::update) : theme_.muted,
                  moved && is_now(Phase::update, layer));
  }

  // Where there is room for one number only, it is the one that the phase is about.
  void draw_numbers(std::size_t index, const Diagram::Node& node) const {
    const Diagram::Tier& tier = owner_.diagram_.tiers[index];
    const int lines = number_lines(tier);
    const auto place = [&](int line) { return number_place(tier, node, lines == 1 ? -1 : line); };
    const Color forward = phase_color(theme_, Phase::forward);
    if (index == 0) {
      if (shows_a_pattern())
        put(given(step_.batch.inputs.at(focus_.pattern, node.neuron)),
            node.center - Point{tier.radius + tier.name_room + 7, 0}, forward, focus_.phase == Phase::given,
            Align::right);
      return;
    }
    if (lines == 0) return;
    const std::size_t layer = index - 1;
    const bool anew = focus_.phase == Phase::result;
    const Signals& signals = anew ? step_.layers_after[layer] : step_.trace.layers[layer];
    const bool has_output = shows_a_pattern() && is_done(Phase::forward, layer);
    const bool has_delta = shows_a_pattern() && is_done(Phase::backward, layer) && !anew;
    const bool updating = focus_.phase == Phase::update;
    const bool hidden = owner_.explanation_.exercise;
    if (has_output && (lines > 1 || !(has_delta || updating))) {
      const bool fresh = anew || is_now(Phase::forward, layer) || is_now(Phase::error, layer);
      const float mask = signals.mask(focus_.pattern, node.neuron);
      if (mask == 0 && fits_a_layer("dropped"))
        put("dropped", place(-1), forward, fresh);
      else
        put_at_neuron("", signals.outputs.at(focus_.pattern, node.neuron) * mask, hidden, place(-1), forward,
                      fresh);
    }
    if (lines > 1 || updating || !has_output) draw_bias(layer, node.neuron, place(1));
    if (has_delta && (lines > 1 || !updating))
      put_at_neuron("δ ", signals.deltas.at(focus_.pattern, node.neuron), hidden, place(2),
                    phase_color(theme_, Phase::backward), is_now(Phase::backward, layer));
  }

  void draw_targets() const {
    const Diagram::Tier& tier = owner_.diagram_.tiers.back();
    const bool compared = focus_.phase == Phase::error || focus_.phase == Phase::result ||
                          is_now(Phase::backward, step_.trace.layers.size() - 1);
    for (const Diagram::Node& node : tier.nodes) {
      put("target " + given(step_.batch.targets.at(focus_.pattern, node.neuron)),
          node.center + Point{tier.radius + tier.name_room + 9, 0}, compared ? theme_.ink : theme_.muted,
          compared, Align::left);
    }
  }

  const StepDiagram& owner_;
  const Canvas& canvas_;
  const Theme& theme_;
  const Focus& focus_;
  const WorkedStep& step_;
  double arrival_;
  Color accent_;
};

StepDiagram::StepDiagram(const Walkthrough& walk, const ExplanationSettings& explanation, bool frozen_biases,
                         const Rect& area, const Canvas& canvas)
    : walk_(walk), explanation_(explanation), frozen_biases_(frozen_biases) {
  const Network& network = walk.steps.front().trace.before;
  double input_room = 0;
  for (const WorkedStep& step : walk.steps) {
    for (const float input : step.batch.inputs.values)
      input_room =
          std::max(input_room, canvas.measure.width(number_text(input, explanation), kFreshFont) + 7);
    if (explanation.exercise && &step != &walk.steps.front()) continue;
    for (const Layer& layer : step.trace.before.layers) {
      for (const float weight : layer.weights.values)
        largest_weight_ = std::max<double>(largest_weight_, std::abs(weight));
    }
  }
  diagram_ = diagram_of(
      network, symbols_for(network),
      {area.x + input_room, area.y, area.width - input_room - kTargetRoom, area.height - kNumberPitch},
      canvas);
  draw_nodes(canvas, diagram_, network);

  std::vector<Rect> taken;
  for (const Diagram::Tier& tier : std::span(diagram_.tiers).subspan(1)) {
    for (const Diagram::Node& node : tier.nodes) {
      taken.push_back(centered(node.center, 2 * tier.radius, 2 * tier.radius));
      for (const int line : {-1, 1, 2}) {
        if (line < number_lines(tier) - 1 || number_lines(tier) == 3)
          taken.push_back(centered(number_place(tier, node, line), 84, kNumberPitch));
      }
    }
  }
  for (const Diagram::Node& node : diagram_.tiers.front().nodes)
    taken.push_back(centered(node.center, 50, 50));
  Diagram roomy = diagram_;
  label_links(roomy, {canvas.measure.width("−0.8888 →", kNumberFont) + 4, 2 * kNumberPitch}, taken);
  label_links(diagram_, {canvas.measure.width("−0.8888", kFreshFont) + 2, kNumberPitch}, taken);
  roomy_.resize(network.layers.size());
  for (std::size_t index = 0; index < roomy.links.size(); ++index) {
    if (!roomy.links[index].label) continue;
    diagram_.links[index] = roomy.links[index];
    roomy_[roomy.links[index].layer] = true;
  }
}

void StepDiagram::draw(const Canvas& canvas, const Focus& focus, double arrival) const {
  Moment(*this, canvas, focus, arrival).draw();
}

}  // namespace mlpviz
