// Reads the name of an enumeration's value.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/base/text.h"
#include "mlpviz/names.h"

namespace mlpviz {

// The place of `text` among `names`, in any letter case. Refuses other text with the choices.
inline std::size_t index_of_name(std::string_view text, const Names& names) {
  const auto found = std::ranges::find(names, lowercase(trimmed(text)));
  if (found == names.end()) refuse("'{}' is not {}.{}", text, listed(names, "or"), suggestion(text, names));
  return static_cast<std::size_t>(found - names.begin());
}

template <class Enum>
Enum from_name(std::string_view text) {
  return static_cast<Enum>(index_of_name(text, names_of(Enum{})));
}

}  // namespace mlpviz
