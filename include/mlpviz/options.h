// The flags that the commands' functions take.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mlpviz {

// A flag without its dashes, and its value as it would be typed: {"hidden", "8,8"}, {"shuffle", "true"}.
struct Option {
  std::string name;
  std::string value;
};
using Options = std::vector<Option>;

// What help pages and completions need to know of an option.
struct OptionInfo {
  std::string name;
  std::string group;
  std::string placeholder;  // empty for a switch; with FILE or FOLDER in it for a path
  std::string help;
  std::vector<std::string> words = {};  // the values that have names
  bool repeatable = false;
};
using OptionInfos = std::vector<OptionInfo>;

// " Did you mean 'eta'?" if one of `names` is close to what was typed, else empty.
std::string near_miss(std::string_view typed, const std::vector<std::string>& names);

// The text in lines that fit a terminal. The first begins with `lead`, and the others are indented as far.
std::string help_paragraph(std::string_view lead, std::string_view text);

std::string version();

}  // namespace mlpviz
