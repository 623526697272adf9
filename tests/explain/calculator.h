// Reads a printed formula back.
#pragma once

#include <string>
#include <vector>

#include "core/base/text.h"
#include "io/data/formula.h"

namespace mlpviz::testing {

// What a calculator makes of the printed numbers. It knows nothing of the terms that they were printed from.
inline double calculated(std::string text) {
  if (text.starts_with('{')) {
    for (const std::string_view each : split(std::string_view(text).substr(1, text.size() - 2), ";")) {
      if (each.starts_with("else ")) return calculated(std::string(each.substr(5)));
      const std::size_t word = each.find(" if ");
      if (calculated(std::string(each.substr(word + 4))) != 0)
        return calculated(std::string(each.substr(0, word)));
    }
  }
  const std::vector<std::pair<std::string, std::string>> keys{{"×", "*"},    {"½", "0.5"}, {"²", "^2"},
                                                              {"√", "sqrt"}, {"≥", ">="},  {" = ", "=="}};
  for (const auto& key : keys) {
    for (std::size_t at = 0; (at = text.find(key.first)) != text.npos;)
      text.replace(at, key.first.size(), key.second);
  }
  return Formula(text, {})({});
}

}  // namespace mlpviz::testing
