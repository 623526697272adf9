#include "core/scene/axis.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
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

// 2500000 is "2.5×10⁶".
std::string power_label(double value) {
  if (value == 0) return "0";
  const int exponent = static_cast<int>(std::floor(std::log10(std::abs(value)) + 1e-9));
  const std::string digits = figure_text(value / std::pow(10, exponent), 6);
  return superscripted(digits == "1" ? "10" : digits + "×10", exponent);
}

// The multiples of the first step of which at most `most` lie between the ends; none if all are too small.
std::vector<int> multiples_between(double low, double high, std::size_t most,
                                   std::initializer_list<int> steps) {
  std::vector<int> multiples;
  for (const int step : steps) {
    if ((high - low) / step > static_cast<double>(most)) continue;
    for (int value = step * static_cast<int>(std::ceil(low / step)); value <= high; value += step)
      multiples.push_back(value);
    break;
  }
  return multiples;
}

// At round minutes, days, months or years, whichever fit first.
std::vector<Tick> date_ticks(const Axis& axis, std::size_t most) {
  using namespace std::chrono;
  constexpr double kMinutesInADay = 24 * 60;
  constexpr double kDaysInAMonth = 365.2425 / 12;
  const auto text_of = [](double day) {
    const year_month_day date(sys_days(days(static_cast<int>(std::floor(day)))));
    return fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
  };
  const std::size_t most_long = std::max<std::size_t>(2, most * 2 / 3);  // of labels such as 2024-01-31
  const double midnight = std::floor(axis.low);
  std::vector<Tick> ticks;
  for (const int minute :
       multiples_between((axis.low - midnight) * kMinutesInADay, (axis.high - midnight) * kMinutesInADay,
                         most_long, {1, 5, 15, 30, 60, 180, 360, 720})) {
    const double day = midnight + minute / kMinutesInADay;
    const int time = minute % (24 * 60);
    ticks.push_back({day, time == 0 ? text_of(day) : fmt::format("{:02}:{:02}", time / 60, time % 60)});
  }
  if (!ticks.empty()) return ticks;
  for (const int day : multiples_between(axis.low, axis.high, most_long, {1, 2, 7, 14}))
    ticks.push_back({static_cast<double>(day), text_of(day)});
  if (!ticks.empty()) return ticks;
  const auto months_at = [](double day) { return 12 * 1970 + day / kDaysInAMonth; };
  for (const int month : multiples_between(months_at(axis.low), months_at(axis.high), most_long,
                                           {1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000, 60'000})) {
    const auto day =
        static_cast<double>(sys_days(year(month / 12) / (month % 12 + 1) / 1).time_since_epoch().count());
    if (day >= axis.low && day <= axis.high) ticks.push_back({day, text_of(day)});
  }
  const bool whole_years =
      std::ranges::all_of(ticks, [](const Tick& tick) { return tick.label.ends_with("-01-01"); });
  for (Tick& tick : ticks) tick.label.resize(whole_years ? 4 : 7);
  return ticks;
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
  const double spare = span > 1e-12 * size ? margin * span : size > 0 ? size / 2 : 1;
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
  if (axis.dates) return date_ticks(axis, most);
  std::vector<Tick> ticks;
  for (const double value :
       axis.log ? round_log_values(axis, most) : round_values(axis.low, axis.high, most, axis.whole ? 1 : 0))
    ticks.push_back({value, axis.percent ? figure_text(100 * value, 6) + "%" : tick_label(value)});
  // Where one label needs a power of ten, all get one.
  if (std::ranges::any_of(ticks, [](const Tick& tick) { return tick.label.contains('e'); })) {
    for (Tick& tick : ticks) tick.label = power_label(tick.value);
  }
  return ticks;
}

}  // namespace mlpviz
