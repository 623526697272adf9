// Ways for the activations view to show a network's outputs as brightness.
#pragma once

#include <functional>
#include <vector>

#include "core/scene/legend.h"
#include "core/views/view.h"

namespace mlpviz {

// One pattern on its way through the network.
struct Activity {
  const Network& network;
  std::vector<std::vector<float>> values;  // [tier][neuron]: the inputs, then each layer's outputs
  std::span<const float> targets;          // none for inputs of one's own
  std::size_t pattern = 0;
};

using ActivityPainter = std::function<void(const Canvas&, const Activity&)>;

// For each tier, the values that are darkest and brightest.
using ActivityScales = std::vector<Axis>;

// Dark for share 0 and bright for 1, in every theme.
Color brightness(const Theme& theme, double share);
Legend brightness_legend(const Theme& theme);

// An input's or an output's value in the user's units, and any other as it is.
std::string value_text(const Coding& coding, const Activity& activity, std::size_t tier, std::size_t neuron);

// A small network: its diagram, with each neuron as bright as its output, and the signals on its links.
ActivityPainter activity_diagram(const ViewContext& context, const Canvas& canvas, const Rect& body,
                                 const ActivityScales& scales);

// A few patterns at once: a row each, with a cell for every neuron. It takes its room from the right of
// `body`, and there is none if that would crowd either.
std::optional<ActivityPainter> activity_table(const ViewContext& context, const Canvas& canvas, Rect& body,
                                              const ActivityScales& scales, const Patterns& patterns);

// Any network: the input, a block of cells for each hidden layer, and the outputs.
ActivityPainter activity_blocks(const ViewContext& context, const Canvas& canvas, const Rect& body,
                                const ActivityScales& scales);

}  // namespace mlpviz
