#include "core/views/common/activity.h"

#include <algorithm>
#include <cmath>

#include "core/scene/typography.h"
#include "core/views/common/links.h"
#include "core/views/common/patterns.h"

namespace mlpviz {
namespace {

Scaling input_scaling(const Coding& coding, std::size_t neuron) {
  for (const auto* columns : {&coding.inputs, &coding.features}) {
    for (const Column& column : *columns) {
      const std::size_t neurons = std::max<std::size_t>(column.categories.size(), 1);
      if (neuron < neurons) return column.scaling;
      neuron -= neurons;
    }
  }
  return {};
}

// Each weight times the value that it carries.
Network signals_on_links(const Activity& activity) {
  Network carried = activity.network;
  for (std::size_t layer = 0; layer < carried.layers.size(); ++layer) {
    Matrix& weights = carried.layers[layer].weights;
    for (std::size_t index = 0; index < weights.values.size(); ++index)
      weights.values[index] *= activity.values[layer][index % weights.columns];
  }
  return carried;
}

}  // namespace

Color brightness(const Theme& theme, double share) {
  return theme.greyscale ? mixed(theme.tint(theme.ink, 0.8), theme.background, share)
                         : dark_theme().ramp(share);
}

Legend brightness_legend(const Theme& theme) {
  const Mark bright = theme.greyscale ? Mark{theme.ink, 6.5, false} : Mark{brightness(theme, 1), 6.5};
  return {{.label = "low", .mark = Mark{brightness(theme, 0), 6.5}}, {.label = "high", .mark = bright}};
}

std::string value_text(const Coding& coding, const Activity& activity, std::size_t tier, std::size_t neuron) {
  const double value = activity.values[tier][neuron];
  if (tier == 0) {
    const double own = input_scaling(coding, neuron).to_user_as_typed(value);
    return figure_text(own, std::abs(own) < 1 ? 3 : 5);
  }
  const bool last = tier + 1 == activity.values.size();
  if (last && coding.task == Task::regress) return figure_text(output_scaling(coding, neuron).to_user(value));
  return fixed_text(value, std::abs(value) < 10 ? 2 : 1);
}

ActivityPainter activity_diagram(const ViewContext& context, const Canvas& canvas, const Rect& body,
                                 const ActivityScales& scales) {
  const Coding& coding = context.dataset().coding;
  const Diagram diagram =
      diagram_of(context.network(), coding, body, canvas, Windows{.largest_radius = 36, .least_pitch = 12});
  draw_nodes(canvas, diagram, context.network());
  const double largest = 0.7 * largest_weight(diagram, context);  // few links carry their most
  return [&coding, diagram, largest, scales](const Canvas& moving, const Activity& activity) {
    draw_links(moving, diagram, signals_on_links(activity), largest);
    for (std::size_t index = 0; index < diagram.tiers.size(); ++index) {
      const Diagram::Tier& tier = diagram.tiers[index];
      for (const Diagram::Node& node : tier.nodes) {
        const Color fill = brightness(moving.theme, scales[index].share(activity.values[index][node.neuron]));
        moving.marks({node.center}, {fill, tier.radius - 1});
        Text value{value_text(coding, activity, index, node.neuron),
                   node.center,
                   {std::clamp(0.72 * tier.radius, kNoteFont.size, 19.0), Weight::medium},
                   legible_on(fill),
                   Align::center};
        value.font.size *= std::min((2 * tier.radius - 4) / moving.bounds(value).width, 1.0);
        if (tier.radius >= 13 && value.font.size >= kLeastFontSize) moving.add(std::move(value));
      }
    }
  };
}

}  // namespace mlpviz
