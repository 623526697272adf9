// The built-in problems.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/names.h"

namespace mlpviz {

// The files of problems/, which the build embeds.
Names built_in_names();

// The file's text, for a name in any letter case.
std::optional<std::string_view> built_in_problem(std::string_view name);

// The first line of such a text, which says what the problem shows.
std::string_view opening_comment(std::string_view file);

}  // namespace mlpviz
