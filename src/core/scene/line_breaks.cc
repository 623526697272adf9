#include "core/scene/line_breaks.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace mlpviz {
namespace {

constexpr std::string_view kDot = " · ";

std::string extended(const std::string& row, std::string_view part) {
  return fmt::format("{}{}{}", row, row.empty() ? "" : kDot, part);
}

}  // namespace

std::string dotted(const std::vector<std::string>& parts) { return fmt::to_string(fmt::join(parts, kDot)); }

std::vector<std::string> broken_at_dots(std::string_view text, const Font& font, RowWidths widths,
                                        const TextMeasure& measure) {
  if (measure.width(text, font) <= widths.first) return {std::string(text)};
  std::vector<std::string> rows(1);
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find(kDot));
    text.remove_prefix(std::min(part.size() + kDot.size(), text.size()));
    const double room = rows.size() == 1 ? widths.first : widths.later;
    if (measure.width(extended(rows.back(), part), font) > room &&
        (!rows.back().empty() || room < widths.later))
      rows.emplace_back();
    rows.back() = extended(rows.back(), part);
  }
  return rows;
}

std::vector<std::string> at_most(std::vector<std::string> rows, std::size_t most) {
  while (rows.size() > most) {
    rows[rows.size() - 2] = extended(rows[rows.size() - 2], rows.back());
    rows.pop_back();
  }
  return rows;
}

}  // namespace mlpviz
