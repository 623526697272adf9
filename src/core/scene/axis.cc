#include "core/scene/axis.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/numbers.h"
#include "core/scene/typography.h"

namespace mlpviz {
namespace {

constexpr double kTickSlack = 1e-6;  // of a step: a tick at the very end survives rounding

// The multiples of the smallest of 1, 2, 5, 10, 20... of which at most `most` lie between the ends.
std::vector<double> round_values(double low, double high, std::size_t most, double least_step) {
  const double decade = std::pow(10, std::floor(std::log10((high - low) / static_cast<double>(most + 1))));
  std::vector<double> values;
  for (const double factor : {1, 2, 5, 10, 20}) {
    const double step = std::max(factor * decade, least_step);
    const double first = std::ceil(low / step - kTickSlack);
    const double count = std::floor(high / step + kTickSlack) - first + 1;
    if (count < 2 && !values.empty()) break;
    values.clear();
    for (int index = 0; index < count; ++index) values.push_back((first + index) * step);
    if (values.size() <= most) break;
  }
  return values;
}

std::vector<double> round_log_values(const Axis& axis, std::size_t most) {
  std::vector<double> values = round_values(std::log10(axis.low), std::log10(axis.high), most, 1);
  for (double& value : values) value = std::pow(10, value);
  if (values.size() >= 2) return values;
  values.clear();
  const double decade = std::pow(10, std::floor(std::log10(axis.low)));
  for (const double factor : {1, 2, 5, 10, 20, 50})
    if (factor * decade >= axis.low && factor * decade <= axis.high) values.push_back(factor * decade);
  return values.size() >= 2 ? values : round_values(axis.low, axis.high, most, 0);
}

std::string tick_label(double value) {
  const double size = std::abs(value);
  if (size >= 1e9) return figure_text(value, 6);
  if (size < 1000 || std::abs(size - std::round(size)) > 1e-6) return figure_text(value, 9);
  return (value < 0 ? "−" : "") + whole_text(size);
}

}  // namespace

void Extent::include(double value) {
  if (!std::isfinite(value)) return;
  low = std::min(low, value);
  high = std::max(high, value);
}

double Axis::share(double value) const {
  if (!log) return (value - low) / (high - low);
  return value > 0 ? std::log(value / low) / std::log(high / low) : 0;
}

double Axis::value_at(double share) const {
  return log ? low * std::pow(high / low, share) : low + share * (high - low);
}

Axis linear_axis(Extent extent, double margin, std::string title) {
  if (extent.empty()) extent = {0, 1};
  const double size = std::max(std::abs(extent.low), std::abs(extent.high));
  const double span = extent.high - extent.low;
  const double spare = span > 1e-7 * size ? margin * span : size > 0 ? size / 2 : 1;
  return {extent.low - spare, extent.high + spare, std::move(title)};
}

Axis log_axis(Extent extent, double margin, std::string title) {
  if (extent.empty()) extent = {0.1, 1};
  const double spare = std::max(std::pow(extent.high / extent.low, margin), 1.1);
  return {extent.low / spare, extent.high * spare, std::move(title), true};
}

std::vector<Tick> ticks_of(const Axis& axis, std::size_t most) {
  if (!axis.ticks.empty()) return axis.ticks;
  most = std::max<std::size_t>(most, 2);
  std::vector<Tick> ticks;
  for (const double value :
       axis.log ? round_log_values(axis, most) : round_values(axis.low, axis.high, most, axis.whole ? 1 : 0))
    ticks.push_back({value, tick_label(value)});
  return ticks;
}

}  // namespace mlpviz
