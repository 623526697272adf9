// A diagram's links, as lines whose width and colour show their weights.
#pragma once

#include "core/scene/legend.h"
#include "core/train/recorded_run.h"
#include "core/views/common/diagram.h"
#include "core/views/view.h"

namespace mlpviz {

inline double weight_on(const Diagram::Link& link, const Network& network) {
  return network.layers[link.layer].weights.at(link.neuron, link.input);
}

// Of the weights shown, over the whole run.
double largest_weight(const Diagram& diagram, const ViewContext& context);

Legend weight_legend(const Theme& theme);

// In a dense network weak weights fade, and the strong ones lie on top.
void draw_links(const Canvas& canvas, const Diagram& diagram, const Network& network, double largest);

}  // namespace mlpviz
