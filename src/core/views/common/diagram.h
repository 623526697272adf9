// The layout of a network's neurons and links in a picture.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/scene/canvas.h"
#include "mlpviz/dataset.h"
#include "mlpviz/network.h"

namespace mlpviz {

// Where the parts of a network go in a picture of it. A large layer shows only some of its neurons.
struct Diagram {
  struct Node {
    std::size_t neuron = 0;
    Point center;
    std::string name = {};
  };

  struct Tier {
    std::size_t neurons = 0;
    std::vector<Node> nodes = {};
    double radius = 0;
    bool names_inside = false;
    bool names_above = false;
    double name_room = 0;                // beside the inputs or outputs, for names that do not fit inside
    bool annotated = false;              // each node has room for a number above or below it
    std::optional<Point> omission = {};  // where neurons are left out
  };

  struct Link {
    std::size_t layer = 0;  // of the network: the link carries weights.at(neuron, input)
    std::size_t neuron = 0;
    std::size_t input = 0;
    Segment line;                     // from rim to rim
    std::optional<Point> label = {};  // clear of every other label
  };

  Rect area;
  std::vector<Tier> tiers;  // the inputs, then each layer
  std::vector<Link> links;

  // Where a number about a node goes: above it in the upper half, else below.
  Point note_place(const Tier& tier, const Node& node) const;
};

inline constexpr Font kNumberFont{14, Weight::medium};

// Nodes that hold a picture or a value of their own. Their names stay outside, and no number gets a place.
struct Windows {
  double largest_radius = 0;
  double least_pitch = 0;
  bool square = false;
};

Diagram diagram_of(const Network& network, const Coding& coding, const Rect& area, const Canvas& canvas,
                   const std::optional<Windows>& windows = {});

// Places the links' labels anew, for labels of another width and height.
void label_links(Diagram& diagram, Point size, const std::vector<Rect>& taken);

// The circles and their names, and the sizes of the layers that are not shown whole.
void draw_nodes(const Canvas& canvas, const Diagram& diagram, const Network& network);
void draw_node_names(const Canvas& canvas, const Diagram& diagram);  // without the circles

}  // namespace mlpviz
