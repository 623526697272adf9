// Lists of whole numbers with ranges in them, such as 1..30,42.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace mlpviz {

// Adds FIRST..LAST, or a lone number, to at most `most` numbers.
void add_whole_numbers(std::vector<std::uint64_t>& numbers, std::string_view item, std::uint64_t most);

// From one to `most` seeds, none of them twice.
std::vector<std::uint64_t> distinct_seeds_in(std::string_view text, std::uint64_t most);

}  // namespace mlpviz
