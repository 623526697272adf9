// Strict readers. A flag's value is a JSON string, so that flags and problem files get the same checks.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/files/json.h"
#include "mlpviz/network.h"

namespace mlpviz {

// The forms that a setting's value takes among flags and in files.
enum class Form {
  value,
  toggle,      // takes no value, and has a --no- form
  repeatable,  // the values of all its flags are read as one list
  path         // in a problem file, relative to that file
};

// Text as it is, and a number or a truth value as it would be typed.
std::string text_in(const Json& value);

// Likewise, but text that is empty or blank is refused.
std::string filled_text_in(const Json& value);

// A list's items, or the parts of a text between its separators. "none" has no items.
std::vector<std::string> items_in(const Json& value, std::string_view separators = ",");

// A list itself; anything else is refused.
const Json& list_in(const Json& value);

bool switch_in(const Json& value);
double number_in(const Json& value);
float float_in(const Json& value);
std::uint64_t count_in(const Json& value, std::uint64_t least, std::uint64_t most);

// Two rising numbers with `mark` between them: "-1..1".
Interval interval_in(std::string_view text, std::string_view mark);

// Reads the value of a key that must be there, and names the key in any refusal.
template <class Read>
decltype(auto) read_key(const Json& object, std::string_view key, Read read) {
  const Json& value = required(object, key);
  return with_context(key, [&]() -> decltype(auto) { return read(value); });
}

// Reads each item of a list that is not empty. With a `noun`, a refusal names the item: "row 3".
template <class Read>
auto read_each(const auto& list, Read read, std::string_view noun = "") {
  std::vector<decltype(read(list))> items;
  for (const Json& item : list_in(list)) {
    items.push_back(noun.empty() ? read(item)
                                 : with_context(fmt::format("{} {}", noun, items.size() + 1),
                                                [&] { return read(item); }));
  }
  return items;
}

}  // namespace mlpviz
