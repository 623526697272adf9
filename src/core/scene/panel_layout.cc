#include "core/scene/panel_layout.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace mlpviz {
namespace {

constexpr double kLabelsWidth = 50;
constexpr double kLabelsHeight = 70;
constexpr std::size_t kMostLanes = 4;
constexpr std::size_t kRefinedArrangements = 24;

// Panels in lanes: rows that are cut into columns, or columns that are cut into rows.
struct Arrangement {
  bool rows = true;
  std::vector<std::vector<std::size_t>> lanes;
  std::vector<double> shares;  // each panel's of its lane, then each lane's of the area
  double score = 0;
};

// Cuts `area` side by side or one below the other, in proportion to `shares`.
std::vector<Rect> divided(const Rect& area, const std::vector<double>& shares, bool side_by_side) {
  const double gap = side_by_side ? kPanelGap : kRowGap;
  const double scale =
      ((side_by_side ? area.width : area.height) + gap) / std::accumulate(shares.begin(), shares.end(), 0.0);
  std::vector<Rect> parts;
  double start = 0;
  for (const double share : shares) {
    const double size = share * scale - gap;
    parts.push_back(side_by_side ? Rect{area.x + start, area.y, size, area.height}
                                 : Rect{area.x, area.y + start, area.width, size});
    start += size + gap;
  }
  return parts;
}

std::vector<Rect> panels_of(const Arrangement& arrangement, const Rect& area) {
  std::vector<Rect> panels(arrangement.shares.size() - arrangement.lanes.size());
  const auto lane_shares = arrangement.shares.begin() + static_cast<std::ptrdiff_t>(panels.size());
  const auto lanes = divided(area, {lane_shares, arrangement.shares.end()}, !arrangement.rows);
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    const std::vector<std::size_t>& members = arrangement.lanes[lane];
    std::vector<double> shares(members.size());
    for (std::size_t place = 0; place < members.size(); ++place)
      shares[place] = arrangement.shares[members[place]];
    const auto parts = divided(lanes[lane], shares, arrangement.rows);
    for (std::size_t place = 0; place < members.size(); ++place) panels[members[place]] = parts[place];
  }
  return panels;
}

// Grows with the area that each panel can use, and most with that of the panel that has least for its weight.
double score_of(const Arrangement& arrangement, const std::vector<SizeHint>& hints, const Rect& area) {
  const std::vector<Rect> panels = panels_of(arrangement, area);
  double score = 0;
  double worst_waste = 1;  // an empty stretch beside one panel is what the eye notices
  for (std::size_t index = 0; index < hints.size(); ++index) {
    const SizeHint& hint = hints[index];
    const double width = std::max(panels[index].width - kLabelsWidth, 1.0);
    const double height = std::max(panels[index].height - kLabelsHeight, 1.0);
    const double used = std::min(width, height * hint.widest) * std::min(height, width / hint.narrowest);
    worst_waste = std::max(worst_waste, width * height / used);
    const double cramped = std::min(width / 220, 1.0) * std::min(height / 110, 1.0);
    // A strip fills its panel whatever the shape, so a tall one is distorted, not merely wasteful.
    const double distortion = hint.strip ? std::max(height / width, 1.0) : 1;
    score -= hint.weight * std::sqrt(hint.weight / used) * distortion / cramped;
  }
  // A strip beside other panels leaves a hole below it.
  const auto is_mixed = [&](const std::vector<std::size_t>& lane) {
    return std::ranges::any_of(
        lane, [&](std::size_t panel) { return hints[panel].strip != hints[lane.front()].strip; });
  };
  const bool ragged = arrangement.rows && std::ranges::any_of(arrangement.lanes, is_mixed);
  return (ragged ? 1.12 : 1) * std::pow(worst_waste, 0.3) * score;
}

void refine(Arrangement& arrangement, const std::vector<SizeHint>& hints, const Rect& area) {
  for (const double factor : {1.3, 1.15, 1.15, 1.06, 1.06, 1.02, 1.02, 1.01}) {
    for (double& share : arrangement.shares) {
      for (const double change : {factor, 1 / factor}) {
        share *= change;
        const double score = score_of(arrangement, hints, area);
        if (score > arrangement.score + 1e-12) {
          arrangement.score = score;
          break;
        }
        share /= change;
      }
    }
  }
}

// Every way to cut `order` into a few lanes, with shares by weight.
void add_arrangements(std::vector<Arrangement>& all, const std::vector<std::size_t>& order, bool rows,
                      const std::vector<SizeHint>& hints) {
  std::vector<Arrangement> grown{{rows, {{order.front()}}, {}}};
  for (std::size_t place = 1; place < order.size(); ++place) {
    for (std::size_t index = 0, count = grown.size(); index < count; ++index) {
      if (grown[index].lanes.size() < kMostLanes) {
        grown.push_back(grown[index]);
        grown.back().lanes.push_back({order[place]});
      }
      grown[index].lanes.back().push_back(order[place]);
    }
  }
  for (Arrangement& arrangement : grown) {
    for (const SizeHint& hint : hints) arrangement.shares.push_back(hint.weight);
    for (const auto& lane : arrangement.lanes) {
      arrangement.shares.push_back(0);
      for (const std::size_t panel : lane) arrangement.shares.back() += hints[panel].weight;
    }
    all.push_back(std::move(arrangement));
  }
}

// Moves a cut between two panels of a row under a nearby cut of the row above, so that captions line up.
void align_rows(const Arrangement& arrangement, std::vector<Rect>& panels) {
  for (std::size_t row = 1; row < arrangement.lanes.size(); ++row) {
    const std::vector<std::size_t>& members = arrangement.lanes[row];
    for (std::size_t place = 1; place < members.size(); ++place) {
      Rect& left = panels[members[place - 1]];
      Rect& right = panels[members[place]];
      for (const std::size_t above : arrangement.lanes[row - 1]) {
        const double shift = panels[above].x - right.x;
        if (shift > 0.3 * right.width || -shift > 0.3 * left.width) continue;
        left.width += shift;
        right = {right.x + shift, right.y, right.width - shift, right.height};
        break;
      }
    }
  }
}

}  // namespace

std::vector<Rect> lay_out(const std::vector<SizeHint>& hints, const Rect& area) {
  if (hints.empty()) return {};
  std::vector<std::size_t> order(hints.size());
  std::iota(order.begin(), order.end(), 0);
  const auto strips = std::stable_partition(order.begin(), order.end(),
                                            [&](std::size_t panel) { return !hints[panel].strip; });
  std::vector<Arrangement> candidates;
  if (strips != order.begin() && strips != order.end()) {
    std::vector<std::size_t> strips_second = order;
    std::rotate(strips_second.begin() + 1, strips_second.begin() + (strips - order.begin()),
                strips_second.end());
    add_arrangements(candidates, strips_second, false, hints);
    add_arrangements(candidates, strips_second, true, hints);
  }
  add_arrangements(candidates, order, true, hints);
  add_arrangements(candidates, order, false, hints);

  const auto better = [](const Arrangement& a, const Arrangement& b) { return a.score > b.score; };
  for (Arrangement& candidate : candidates) candidate.score = score_of(candidate, hints, area);
  std::ranges::stable_sort(candidates, better);
  candidates.resize(std::min(candidates.size(), kRefinedArrangements));
  for (Arrangement& candidate : candidates) refine(candidate, hints, area);
  const Arrangement& best = *std::ranges::min_element(candidates, better);
  std::vector<Rect> panels = panels_of(best, area);
  if (best.rows) align_rows(best, panels);
  return panels;
}

std::vector<Rect> grid_cells(const Rect& area, std::size_t count, std::size_t columns, Point gap) {
  const std::size_t rows = (count + columns - 1) / columns;
  const double pitch_x = (area.width + gap.x) / static_cast<double>(columns);
  const double pitch_y = (area.height + gap.y) / static_cast<double>(rows);
  std::vector<Rect> cells;
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t row = index / columns;
    cells.push_back({area.x + pitch_x * static_cast<double>(index % columns),
                     area.y + pitch_y * static_cast<double>(row), pitch_x - gap.x, pitch_y - gap.y});
  }
  return cells;
}

}  // namespace mlpviz
