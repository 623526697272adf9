#include "core/scene/legend.h"

#include <fmt/format.h>

#include <algorithm>

namespace mlpviz {
namespace {

constexpr double kLegendGap = 16;
constexpr double kLegendRow = 20;
constexpr std::size_t kMostLegendRows = 3;
constexpr double kBarGap = 12;
constexpr double kBarWidth = 13;
constexpr std::size_t kBarTicks = 5;

double sample_width(const LegendEntry& entry) { return entry.line ? 28 : entry.mark ? 18 : 0; }

double entry_width(const Canvas& canvas, const LegendEntry& entry) {
  return sample_width(entry) + canvas.measure.width(entry.label, kNoteFont);
}

double row_width(const Canvas& canvas, const Legend& row) {
  double width = -kLegendGap;
  for (const LegendEntry& entry : row) width += entry_width(canvas, entry) + kLegendGap;
  return width;
}

void draw_legend_row(const Canvas& canvas, Point start, const Legend& row) {
  for (const LegendEntry& entry : row) {
    const double sample = sample_width(entry) - 6;
    if (entry.line) canvas.line(start, start + Point{sample, 0}, *entry.line);
    if (entry.mark) canvas.marks({start + Point{sample / 2, 0}}, *entry.mark);
    canvas.add(Text{entry.label, start + Point{sample_width(entry), 0}, kNoteFont, canvas.theme.ink});
    start.x += entry_width(canvas, entry) + kLegendGap;
  }
}

std::vector<Legend> wrapped(const Canvas& canvas, const Legend& legend, double width) {
  std::vector<Legend> rows(1);
  for (std::size_t index = 0; index < legend.size(); ++index) {
    LegendEntry entry = legend[index];
    entry.label = canvas.fitted(entry.label, kNoteFont, width - sample_width(entry));
    const auto fits = [&](const LegendEntry& next) {
      return row_width(canvas, rows.back()) + kLegendGap + entry_width(canvas, next) <= width;
    };
    if (!fits(entry) && rows.size() == kMostLegendRows) {
      std::size_t left_out = legend.size() - index;
      const auto rest = [&] { return LegendEntry{fmt::format("and {} more", left_out)}; };
      for (; !rows.back().empty() && !fits(rest()); ++left_out) rows.back().pop_back();
      rows.back().push_back(rest());
      break;
    }
    if (!fits(entry)) rows.emplace_back();
    rows.back().push_back(entry);
  }
  return rows;
}

}  // namespace

Rect draw_caption(const Canvas& canvas, const Rect& area, const std::string& title, const Legend& legend) {
  if (SharedCaption* const shared = canvas.shared_caption;
      shared && (shared->title.empty() || shared->title == title)) {
    shared->title = title;
    for (const LegendEntry& entry : legend)
      if (!std::ranges::contains(shared->legend, entry.label, &LegendEntry::label))
        shared->legend.push_back(entry);
    return {area.x, area.y + 6, area.width, area.height - 6};
  }
  double y = area.y + 8;
  const Text caption{
      canvas.fitted(title, kCaptionFont, area.width), {area.x, y}, kCaptionFont, canvas.theme.ink};
  canvas.add(caption);
  const double start = area.right() - row_width(canvas, legend);
  if (legend.empty() || start >= canvas.bounds(caption).right() + kLegendGap) {
    draw_legend_row(canvas, {start, y}, legend);
    y += 4;
  } else {
    y += 2;
    for (const Legend& row : wrapped(canvas, legend, area.width)) {
      y += kLegendRow;
      draw_legend_row(canvas, {area.x, y}, row);
    }
  }
  const double top = y + 17;
  return {area.x, top, area.width, area.bottom() - top};
}

double widest_label(const Canvas& canvas, const std::vector<Tick>& ticks) {
  double widest = 0;
  for (const Tick& tick : ticks) widest = std::max(widest, canvas.measure.width(tick.label, kNoteFont));
  return widest;
}

double color_bar_width(const Canvas& canvas, const ColorBar& bar) {
  const double widest = widest_label(canvas, ticks_of(bar.axis, kBarTicks));
  return kBarGap + kBarWidth + 6 + widest + (bar.axis.title.empty() ? 0 : 20);
}

void draw_color_bar(const Canvas& canvas, const Rect& plot, const ColorBar& bar) {
  const Theme& theme = canvas.theme;
  const Rect rect{plot.right() + kBarGap, plot.y, kBarWidth, plot.height};
  for (std::size_t band = 0; band < bar.colors.size(); ++band) {
    const double below = rect.height * static_cast<double>(band) / static_cast<double>(bar.colors.size());
    canvas.add(Box{.rect = {rect.x, rect.y, rect.width, rect.height - below}, .fill = bar.colors[band]});
  }
  canvas.add(Box{.rect = inset(rect, -0.5), .stroke = Stroke{theme.faint}});
  double below = rect.bottom() + 2 * kNoteFont.size;
  for (const Tick& tick : ticks_of(bar.axis, kBarTicks)) {
    const double y = rect.bottom() - rect.height * bar.axis.share(tick.value);
    if (below - y < kNoteFont.size) continue;
    below = y;
    canvas.add(Text{tick.label, {rect.right() + 6, y}, kNoteFont, theme.muted});
  }
  if (bar.axis.title.empty()) return;
  const Point middle{plot.right() + color_bar_width(canvas, bar) - 7, rect.center().y};
  canvas.add(Text{canvas.fitted(bar.axis.title, kNoteFont, rect.height), middle, kNoteFont, theme.muted,
                  Align::center, true});
}

}  // namespace mlpviz
