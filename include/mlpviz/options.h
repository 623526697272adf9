// The flags that the commands' functions take.
#pragma once

#include <string>
#include <vector>

namespace mlpviz {

// A flag without its dashes, and its value as it would be typed: {"hidden", "8,8"}, {"shuffle", "true"}.
struct Option {
  std::string name;
  std::string value;

  bool operator==(const Option&) const = default;
};
using Options = std::vector<Option>;

// What help pages and completions need to know of an option.
struct OptionInfo {
  std::string name;
  std::string group;
  std::string placeholder;  // empty for a switch
  std::string help;
  std::vector<std::string> words = {};  // the values that have names
  bool repeatable = false;
  bool takes_a_path = false;
};
using OptionInfos = std::vector<OptionInfo>;

std::string version();

}  // namespace mlpviz
