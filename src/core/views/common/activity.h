// Ways for the activations view to show a network's outputs as brightness.
#pragma once

#include <functional>
#include <vector>

#include "core/scene/legend.h"
#include "core/views/view.h"

namespace mlpviz {

// One pattern on its way through the network.
struct Glow {
  const Network& network;
  std::vector<std::vector<float>> values;  // [tier][neuron]: the inputs, then each layer's outputs
  std::span<const float> targets;
  std::size_t pattern = 0;
};

using GlowPainter = std::function<void(const Canvas&, const Glow&)>;

// For each tier, the values that are darkest and brightest.
using GlowScales = std::vector<Axis>;

// Dark for share 0 and bright for 1, in every theme.
Color brightness(const Theme& theme, double share);
Legend brightness_legend(const Theme& theme);

// An input's or an output's value in the user's units, and any other as it is.
std::string value_text(const Coding& coding, const Glow& glow, std::size_t tier, std::size_t neuron);

// A small network: its diagram, with the neurons as lamps and the signals on its links.
GlowPainter lamps(const ViewContext& context, const Canvas& canvas, const Rect& body,
                  const GlowScales& scales);

// A few patterns at once: a row each, with a cell for every neuron. It takes its room from the right of
// `body`, and there is none if that would crowd either.
std::optional<GlowPainter> glow_table(const ViewContext& context, const Canvas& canvas, Rect& body,
                                      const GlowScales& scales, const Patterns& patterns);

// Any network: the input, a block of cells for each hidden layer, and the outputs.
GlowPainter blocks(const ViewContext& context, const Canvas& canvas, const Rect& body,
                   const GlowScales& scales);

}  // namespace mlpviz
