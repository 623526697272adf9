#include "io/files/json_values.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/base/numbers.h"
#include "io/files/utf8.h"

namespace mlpviz {
namespace {

// Commas inside brackets belong to a formula: "max(x,y),x*y" has two items.
std::vector<std::string> split_outside_brackets(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts(1);
  int depth = 0;
  for (const char letter : text) {
    depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
    if (depth <= 0 && separators.contains(letter)) {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  for (std::string& part : parts) part = std::string(trimmed(part));
  return parts;
}

}  // namespace

std::string text_in(const Json& value) {
  if (value.is_structured() || value.is_null()) refuse("expected one value, not {:.40}", value.dump());
  if (value.is_number_float()) return exact_text(value.get<double>());
  if (!value.is_string()) return value.dump();
  const auto& text = value.get_ref<const std::string&>();
  if (!is_valid_utf8(text)) refuse("the value is not UTF-8 text");
  return text;
}

std::string filled_text_in(const Json& value) {
  std::string text = text_in(value);
  if (trimmed(text).empty()) refuse("the value is empty");
  return text;
}

std::vector<std::string> items_in(const Json& value, std::string_view separators) {
  std::vector<std::string> items;
  if (value.is_array()) {
    for (const Json& item : value) items.push_back(text_in(item));
  } else if (const std::string text = text_in(value); lowercase(trimmed(text)) != "none") {
    items = split_outside_brackets(text, separators);
    if (trimmed(text).empty()) refuse("the value is empty");
    if (std::ranges::contains(items, "")) refuse("'{}' has an empty item", text);
  }
  return items;
}

const Json& list_in(const Json& value) {
  if (!value.is_array() || value.empty()) refuse("expected a list, in square brackets, that is not empty");
  return value;
}

bool switch_in(const Json& value) {
  return index_of_name(text_in(value), {"true", "false", "yes", "no"}) % 2 == 0;
}

double number_in(const Json& value) {
  if (value.is_number()) return value.get<double>();
  const std::string text = text_in(value);
  const auto number = to_number(trimmed(text));
  if (!number) refuse("'{}' is not a finite number, written like 0.5 or 1e-3", text);
  return *number;
}

float float_in(const Json& value) {
  const auto number = static_cast<float>(number_in(value));
  if (!std::isfinite(number)) refuse("{} is beyond 3.4e38, the range of 32-bit numbers", text_in(value));
  return number;
}

std::uint64_t count_in(const Json& value, std::uint64_t least, std::uint64_t most) {
  const std::string text = text_in(value);
  const auto count = to_count(trimmed(text));
  if (!count || *count < least || *count > most) {
    refuse("'{}' is not a whole number from {} to {}", text, grouped_text(least), grouped_text(most));
  }
  return *count;
}

Interval interval_in(std::string_view text, std::string_view mark) {
  const std::size_t middle = text.find(mark);
  if (middle == text.npos) refuse("'{}' is not two numbers, written like -1{}1", text, mark);
  const Json low = text.substr(0, middle);
  const Json high = text.substr(middle + mark.size());
  if (float_in(low) >= float_in(high)) refuse("in '{}' the first number must be less than the second", text);
  return {number_in(low), number_in(high)};
}

}  // namespace mlpviz
