// The names of enumerations' values, as the command line and the files spell them.
#pragma once

#include <string>
#include <vector>

namespace mlpviz {

// An enumeration gets its names from a `names_of(Enum)` beside it, in the order of its values.
using Names = std::vector<std::string>;

template <class Enum>
std::string name_of(Enum value) {
  static const Names names = names_of(value);
  return names.at(static_cast<std::size_t>(value));
}

}  // namespace mlpviz
