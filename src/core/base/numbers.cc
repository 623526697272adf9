#include "core/base/numbers.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace mlpviz {
namespace {

template <class Number>
std::optional<Number> read_whole_text(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
  if (result.ptr != text.data() + text.size()) return std::nullopt;
  // Out of range with a negative exponent is too close to 0 to be told from it.
  const bool underflows = result.ec == std::errc::result_out_of_range && text.find('-', 1) != text.npos;
  return result.ec == std::errc() || underflows ? std::optional(value) : std::nullopt;
}

}  // namespace

std::optional<double> to_number(std::string_view text) {
  const auto value = read_whole_text<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::uint64_t> to_count(std::string_view text) {
  if (const auto count = read_whole_text<std::uint64_t>(text)) return count;
  constexpr double kLargestExact = 0x1p53;
  const auto value = to_number(text);
  if (!value || *value < 0 || *value > kLargestExact || *value != std::floor(*value)) return std::nullopt;
  return static_cast<std::uint64_t>(*value);
}

std::string exact_text(double value) { return value == 0 ? "0" : fmt::to_string(value); }

std::string exact_text(float value) {
  const std::string text = value == 0 ? "0" : fmt::to_string(value);
  // From 1e7, fmt's versions differ on whether a float takes an exponent. They agree about a double.
  return std::isfinite(value) && std::abs(value) >= 1e7 ? exact_text(*to_number(text)) : text;
}

std::string grouped_text(std::uint64_t count) { return fmt::to_string(fmt::group_digits(count)); }

std::string whole_text(double value) { return grouped_text(static_cast<std::uint64_t>(std::llround(value))); }

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped_text(count), noun, count == 1 ? "" : "s");
}

std::string short_text(double value, int digits) {
  if (value == 0) return "0";
  const std::string text = fmt::format("{:.{}g}", value, digits);
  const bool needless_exponent = std::abs(value) >= 1 && std::abs(value) < 1e7 && text.contains('e');
  return needless_exponent ? fmt::format("{:.0f}", *to_number(text)) : text;
}

}  // namespace mlpviz
