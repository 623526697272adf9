// Small operations on strings.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mlpviz {

std::string_view trimmed(std::string_view text);
std::string lowercase(std::string_view text);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

// Trimmed parts; empty ones are kept, so that "8,,4" can be refused.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// "a", "a or b", "a, b or c".
std::string listed(std::span<const std::string> items, std::string_view conjunction);

// " Did you mean 'sigmoid'?" when one of `names` is a near miss of `typed`, else empty.
std::string suggestion(std::string_view typed, std::span<const std::string> names);

}  // namespace mlpviz
