#include <algorithm>
#include <cmath>

#include "scene/legend.h"
#include "scene/typography.h"
#include "views/diagram.h"
#include "views/naming.h"
#include "views/patterns.h"
#include "views/view.h"

namespace mlpviz {
namespace {

constexpr std::size_t kSparseLinks = 40;

double weight_on(const Diagram::Link& link, const Network& network) {
  return network.layers[link.layer].weights.at(link.neuron, link.input);
}

// Neurons and weights, with their numbers while these fit.
class NetworkPanel {
 public:
  NetworkPanel(const Stage& stage, const Canvas& canvas) {
    const Theme& theme = canvas.theme;
    Rect body = draw_caption(canvas, stage.area, "Network",
                             {{"positive", theme.weight(1, 2.5)}, {"negative", theme.weight(-1, 2.5)}});
    body.height -= 10;
    diagram_ = diagram_of(stage.network(), stage.dataset().coding, body, canvas);
    draw_nodes(canvas, diagram_, stage.network());
    for (const Network* network : networks_along(stage.story.history, 64))
      for (const Diagram::Link& link : diagram_.links)
        largest_ = std::max(largest_, std::abs(weight_on(link, *network)));
  }

  void operator()(const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) const {
    const Network& network = moment.network;
    draw_links(canvas, network);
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
        canvas.label({"θ " + fixed_text(network.layers[layer].threshold(node.neuron), 2),
                      diagram_.note_place(tier, node), kNumberFont,
                      neuron_color(canvas.theme, network, layer, node.neuron), Align::center});
    }
  }

 private:
  // In a dense network weak weights fade, and the strong ones lie on top.
  void draw_links(const Canvas& canvas, const Network& network) const {
    std::vector<std::pair<double, const Diagram::Link*>> by_size;
    by_size.reserve(diagram_.links.size());
    for (const Diagram::Link& link : diagram_.links)
      by_size.emplace_back(std::min(std::abs(weight_on(link, network)) / largest_, 1.0), &link);
    std::sort(by_size.begin(), by_size.end());
    const bool sparse = by_size.size() <= kSparseLinks;
    for (const auto& [size, link] : by_size) {
      const double width = sparse ? 0.8 + 4.7 * size : 0.5 + (by_size.size() > 200 ? 2 : 3.3) * size;
      const double strength = sparse ? 1 : 0.2 + 0.8 * std::pow(size, 0.75);
      const Point end = (width / 3) * unit(link->line.to - link->line.from);  // room for the line's round cap
      canvas.line(link->line.from + end, link->line.to - end,
                  canvas.theme.weight(weight_on(*link, network), width, strength));
    }
  }

  Diagram diagram_;
  double largest_ = 1e-6;  // of the weights shown, over the whole run
};

Wish network_wish(const Subject& subject) {
  const auto depth = static_cast<double>(std::min<std::size_t>(subject.network.layers.size(), 6));
  const double names = subject.dataset.source == Source::table_file ? 0.2 : 0;
  return {.weight = 0.9 + names,
          .narrowest = 0.6 + 0.18 * depth + names,
          .widest = 0.8 + 0.25 * depth + 2 * names};
}

}  // namespace

extern const View kNetworkView{"network", always_applies, network_wish, prepared<NetworkPanel>};

}  // namespace mlpviz
