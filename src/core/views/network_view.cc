#include <algorithm>
#include <cmath>

#include "core/scene/legend.h"
#include "core/scene/typography.h"
#include "core/views/common/links.h"
#include "core/views/common/naming.h"
#include "core/views/view.h"

namespace mlpviz {
namespace {

// Neurons and weights, with their numbers while these fit.
class NetworkPanel {
 public:
  NetworkPanel(const ViewContext& context, const Canvas& canvas) : biases_(context.shows_biases()) {
    const Coding& coding = context.dataset().coding;
    const auto is_scaled = [](const Column& column) { return column.scaling != Scaling{}; };
    const bool scaled =
        std::ranges::any_of(coding.inputs, is_scaled) || std::ranges::any_of(coding.targets, is_scaled);
    Rect body = draw_caption(canvas, context.area, scaled ? "Network, on scaled data" : "Network",
                             weight_legend(canvas.theme));
    body.height -= 10;
    diagram_ = diagram_of(context.network(), coding, body, canvas);
    draw_nodes(canvas, diagram_, context.network());
    context.handles.diagrams.push_back(diagram_);
    largest_ = largest_weight(diagram_, context);
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    const Network& network = moment.network;
    draw_links(canvas, diagram_, network, largest_);
    for (const Diagram::Link& link : diagram_.links) {
      if (!link.label) continue;
      const double weight = weight_on(link, network);
      canvas.label({fixed_text(weight, std::abs(weight) < 10 ? 2 : 1), *link.label, kNumberFont,
                    canvas.theme.weight(weight, 1).color, Align::center});
    }
    for (std::size_t layer = 0; layer < network.layers.size(); ++layer) {
      const Diagram::Tier& tier = diagram_.tiers[layer + 1];
      if (!tier.annotated) continue;
      for (const Diagram::Node& node : tier.nodes)
        canvas.label({biases_ ? "b " + fixed_text(network.layers[layer].biases[node.neuron], 2)
                              : "θ " + fixed_text(network.layers[layer].threshold(node.neuron), 2),
                      diagram_.note_place(tier, node), kNumberFont,
                      neuron_color(canvas.theme, network, layer, node.neuron), Align::center});
    }
  }

 private:
  bool biases_;
  Diagram diagram_;
  double largest_ = 1e-6;  // of the weights shown, over the whole run
};

SizeHint network_size_hint(const Subject& subject) {
  const auto depth = static_cast<double>(std::min<std::size_t>(subject.network.layers.size(), 6));
  // Column names want room beside the network, and more than a few weights' numbers between its layers.
  const std::size_t weights = subject.network.parameter_count();
  const double extra =
      subject.dataset.source == Source::table_file || (weights > 12 && weights < 30) ? 0.3 : 0;
  // Without its numbers, a network says little beside the other views.
  if (weights > 70)
    return {.weight = 0.5 + extra, .narrowest = 0.75 + 0.1 * depth + extra, .widest = 1.9 + extra};
  return {.weight = 0.9 + extra,
          .narrowest = 0.6 + 0.18 * depth + extra,
          .widest = 0.8 + 0.25 * depth + 2 * extra};
}

}  // namespace

extern const View kNetworkView{
    "network", always_applies, network_size_hint, prepared<NetworkPanel>, "--notation", true};

}  // namespace mlpviz
