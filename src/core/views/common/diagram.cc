#include "core/views/common/diagram.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "core/base/numbers.h"
#include "core/views/common/naming.h"

namespace mlpviz {
namespace {

constexpr double kLargestRadius = 23;
constexpr double kLeastNodePitch = 19;
constexpr double kNoteRoom = 25;
constexpr std::size_t kMostLinks = 420;
constexpr std::size_t kMostLinksWithNumbers = 48;  // in a denser network, numbers would hide its lines
constexpr std::size_t kMostLabelledLinks = 16;     // between two tiers

Font name_font(const Diagram::Tier& tier) { return {tier.radius >= 18 ? 16.0 : 13.0, Weight::medium}; }

std::size_t links_among(const std::vector<std::size_t>& widths, std::size_t most_nodes) {
  std::size_t links = 0;
  for (std::size_t tier = 1; tier < widths.size(); ++tier)
    links += std::min(widths[tier - 1], most_nodes) * std::min(widths[tier], most_nodes);
  return links;
}

std::size_t most_nodes_in_a_tier(const std::vector<std::size_t>& widths, double height, double least_pitch) {
  auto most = static_cast<std::size_t>(std::max(height / least_pitch, 4.0));
  while (most > 4 && links_among(widths, most) > kMostLinks) --most;
  return most;
}

// Fixes everything but the tier's horizontal place.
Diagram::Tier stacked_tier(std::size_t neurons, std::size_t most, const Rect& area, double spacing,
                           const std::optional<Windows>& windows, bool with_numbers) {
  Diagram::Tier tier{neurons};
  const std::size_t slots = std::min(neurons, most);
  const auto count = static_cast<double>(slots);
  tier.annotated =
      with_numbers && slots == neurons && spacing >= 70 && area.height / count >= 2 * 12 + kNoteRoom + 4;
  tier.names_above = windows && area.height / count >= 75;
  const double note = tier.annotated || tier.names_above ? kNoteRoom : 0;
  tier.radius = std::min({kLargestRadius, 0.24 * spacing, 0.38 * (area.height - note) / count,
                          ((area.height - note) / count - note) / 2});
  if (windows)
    tier.radius =
        std::min({windows->largest_radius, 0.29 * spacing, 0.43 * ((area.height - note) / count - note)});
  const double reach = area.height - 2 * (tier.radius + note + 1);
  const double pitch = std::min(reach / std::max(count - 1, 1.0), std::max(0.56 * area.height, 110.0));
  for (std::size_t slot = 0; slot < slots; ++slot) {
    const Point center{0, area.center().y + pitch * (static_cast<double>(slot) - (count - 1) / 2)};
    if (slots < neurons && slot == slots / 2)
      tier.omission = center;
    else
      tier.nodes.push_back({slot > slots / 2 ? neurons - (slots - slot) : slot, center});
  }
  return tier;
}

void fit_names(Diagram::Tier& tier, bool outermost, bool windows, const Canvas& canvas, double most_room) {
  const auto widest = [&](const Font& font) {
    double width = 0;
    for (const Diagram::Node& node : tier.nodes)
      width = std::max(width, canvas.measure.width(node.name, font));
    return width;
  };
  tier.names_above = tier.names_above && (!outermost || widest(kLabelFont) <= 2 * tier.radius + 8);
  tier.names_inside = !windows && tier.radius >= 11.5 && widest(name_font(tier)) <= 2 * tier.radius - 7;
  if (tier.names_inside || tier.names_above || !outermost || widest(kNoteFont) == 0) return;
  tier.name_room = std::min(widest(kNoteFont), most_room) + 7;
  if (!windows) tier.radius = std::min(tier.radius, 13.0);
}

// Tries places along each link, and prefers those near the middle that no other link crosses.
// A layer gets all of its labels or none.
void place_labels(std::span<Diagram::Link> links, std::vector<Rect> taken, Point size) {
  if (links.size() > kMostLabelledLinks) return;
  std::vector<Point> places;
  for (const Diagram::Link& link : links) {
    double least = std::numeric_limits<double>::infinity();
    Point best;
    for (int step = 3; step <= 37; ++step) {
      const Point place = between(link.line.from, link.line.to, step / 40.0);
      const Rect patch = centered(place, size.x, size.y);
      if (std::ranges::any_of(taken, [&](const Rect& other) { return overlap(patch, other); })) continue;
      const auto lines_within = [&](double margin) {
        return static_cast<double>(std::ranges::count_if(links, [&](const Diagram::Link& other) {
          return clipped(other.line, inset(patch, -margin)).has_value();
        }));
      };
      const double crossing = lines_within(1) - 1;
      const double cost = 100 * crossing + 5 * (lines_within(10) + lines_within(20)) + std::abs(step - 19.9);
      if (crossing > 1) continue;
      if (cost >= least) continue;
      least = cost;
      best = place;
    }
    if (std::isinf(least)) return;
    places.push_back(best);
    taken.push_back(centered(best, size.x + 6, size.y + 6));
  }
  for (std::size_t index = 0; index < links.size(); ++index) links[index].label = places[index];
}

void link_tiers(Diagram& diagram, std::size_t layer, const Canvas& canvas,
                const std::optional<Windows>& windows, bool with_numbers) {
  const Diagram::Tier& left = diagram.tiers[layer];
  const Diagram::Tier& right = diagram.tiers[layer + 1];
  const std::size_t first = diagram.links.size();
  for (const Diagram::Node& to : right.nodes) {
    for (const Diagram::Node& from : left.nodes) {
      const Point along = windows && windows->square ? Point{1, 0} : unit(to.center - from.center);
      diagram.links.push_back(
          {layer,
           to.neuron,
           from.neuron,
           {from.center + (left.radius + 1) * along, to.center - (right.radius + 1) * along}});
    }
  }
  if (!with_numbers) return;
  std::vector<Rect> taken;
  for (const Diagram::Tier* tier : {&left, &right}) {
    for (const Diagram::Node& node : tier->nodes) {
      taken.push_back(centered(node.center, 2 * tier->radius, 2 * tier->radius));
      if (tier->annotated && tier != &diagram.tiers.front())
        taken.push_back(centered(diagram.note_place(*tier, node), 62, 16));
    }
  }
  place_labels(std::span(diagram.links).subspan(first), std::move(taken),
               {canvas.measure.width("−8.88", kNumberFont) + 7, 19});
}

}  // namespace

Point Diagram::note_place(const Tier& tier, const Node& node) const {
  const bool above = node.center.y < area.center().y - 1;
  return node.center + Point{0, (above ? -1 : 1) * (tier.radius + 12)};
}

Diagram diagram_of(const Network& network, const Coding& coding, const Rect& area, const Canvas& canvas,
                   const std::optional<Windows>& windows) {
  const std::vector<std::size_t> widths = network.widths();
  const std::size_t most =
      most_nodes_in_a_tier(widths, area.height - kNoteRoom, windows ? windows->least_pitch : kLeastNodePitch);
  const bool with_numbers = !windows && links_among(widths, most) <= kMostLinksWithNumbers;
  Diagram diagram{area, {}, {}};
  if (*std::ranges::max_element(widths) > most) diagram.area.height -= kNoteRoom;
  const auto gaps = static_cast<double>(widths.size() - 1);
  const std::vector<std::string> inputs = input_names(coding, network);
  for (std::size_t index = 0; index < widths.size(); ++index) {
    Diagram::Tier tier =
        stacked_tier(widths[index], most, diagram.area, area.width / (gaps + 0.5), windows, with_numbers);
    if (!windows && !with_numbers && index > 0 && index + 1 < widths.size() && widths[index] > 4)
      tier.radius = std::min(tier.radius, 10.0);
    for (Diagram::Node& node : tier.nodes)
      node.name = index == 0 ? inputs[node.neuron] : neuron_name(coding, network, index - 1, node.neuron);
    fit_names(tier, index == 0 || index + 1 == widths.size(), windows.has_value(), canvas, 0.3 * area.width);
    diagram.tiers.push_back(std::move(tier));
  }
  const Diagram::Tier& first = diagram.tiers.front();
  const Diagram::Tier& last = diagram.tiers.back();
  const double left = area.x + first.name_room + first.radius + 1;
  const double right = area.right() - std::max(last.name_room + last.radius + 1, last.annotated ? 28.0 : 0.0);
  const double spacing = std::min((right - left) / gaps, std::max(300.0, 4.5 * last.radius));
  for (std::size_t index = 0; index < widths.size(); ++index) {
    Diagram::Tier& tier = diagram.tiers[index];
    const double x = (left + right) / 2 + spacing * (static_cast<double>(index) - gaps / 2);
    for (Diagram::Node& node : tier.nodes) node.center.x = x;
    if (tier.omission) tier.omission->x = x;
    tier.annotated = tier.annotated && spacing >= 70;
  }
  for (std::size_t layer = 0; layer + 1 < widths.size(); ++layer)
    link_tiers(diagram, layer, canvas, windows, with_numbers);
  return diagram;
}

void label_links(Diagram& diagram, Point size, const std::vector<Rect>& taken) {
  for (Diagram::Link& link : diagram.links) link.label.reset();
  for (std::size_t layer = 0; layer + 1 < diagram.tiers.size(); ++layer) {
    place_labels({std::ranges::lower_bound(diagram.links, layer, {}, &Diagram::Link::layer),
                  std::ranges::upper_bound(diagram.links, layer, {}, &Diagram::Link::layer)},
                 taken, size);
  }
}

void draw_nodes(const Canvas& canvas, const Diagram& diagram, const Network& network) {
  const Theme& theme = canvas.theme;
  for (std::size_t index = 0; index < diagram.tiers.size(); ++index) {
    const Diagram::Tier& tier = diagram.tiers[index];
    for (const Diagram::Node& node : tier.nodes) {
      const Color color = index == 0 ? theme.muted : neuron_color(theme, network, index - 1, node.neuron);
      canvas.add(Circles{
          {node.center}, tier.radius, Stroke{color, tier.radius > 11 ? 2 : 1.4}, theme.tint(color, 0.14)});
    }
  }
  draw_node_names(canvas, diagram);
}

void draw_node_names(const Canvas& canvas, const Diagram& diagram) {
  const Theme& theme = canvas.theme;
  double counted_to = diagram.area.x - 30;
  for (std::size_t index = 0; index < diagram.tiers.size(); ++index) {
    const Diagram::Tier& tier = diagram.tiers[index];
    for (const Diagram::Node& node : tier.nodes) {
      if (tier.names_above)
        canvas.add(
            Text{node.name, node.center - Point{0, tier.radius + 13}, kLabelFont, theme.ink, Align::center});
      if (tier.names_inside)
        canvas.add(Text{node.name, node.center, name_font(tier), theme.ink, Align::center});
      if (tier.name_room > 0)
        canvas.add(Text{canvas.fitted(node.name, kNoteFont, tier.name_room - 6.5),
                        node.center + Point{(index == 0 ? -1 : 1) * (tier.radius + 7), 0}, kNoteFont,
                        theme.ink, index == 0 ? Align::right : Align::left});
    }
    if (!tier.omission) continue;
    canvas.marks({*tier.omission - Point{0, 6}, *tier.omission, *tier.omission + Point{0, 6}},
                 {theme.muted, 1.6});
    const Text count{grouped_text(tier.neurons),
                     {tier.omission->x, diagram.area.bottom() + 13},
                     kNoteFont,
                     theme.muted,
                     Align::center};
    if (canvas.bounds(count).x < counted_to + 4) continue;
    counted_to = canvas.bounds(count).right();
    canvas.add(count);
  }
}

}  // namespace mlpviz
