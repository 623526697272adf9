#include "commands/settings/number_ranges.h"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "core/base/numbers.h"
#include "io/files/json_values.h"

namespace mlpviz {

void add_whole_numbers(std::vector<std::uint64_t>& numbers, std::string_view item, std::uint64_t most) {
  constexpr std::uint64_t kAny = std::numeric_limits<std::uint64_t>::max();
  const std::size_t dots = item.find("..");
  const std::uint64_t first = count_in(item.substr(0, dots), 0, kAny);
  const std::uint64_t last = dots == item.npos ? first : count_in(item.substr(dots + 2), 0, kAny);
  if (last < first) refuse("in '{}' the first number must not be above the second", item);
  if (last - first >= most - numbers.size()) refuse("the limit is {} values", grouped_text(most));
  for (std::uint64_t step = 0; step <= last - first; ++step) numbers.push_back(first + step);
}

std::vector<std::uint64_t> distinct_seeds_in(std::string_view text, std::uint64_t most) {
  std::vector<std::uint64_t> seeds;
  for (const std::string& item : items_in(text, ",;")) add_whole_numbers(seeds, item, most);
  if (seeds.empty()) refuse("at least one seed is needed");
  std::vector<std::uint64_t> sorted = seeds;
  std::ranges::sort(sorted);
  if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end())
    refuse("the seed {} comes twice", *twice);
  return seeds;
}

}  // namespace mlpviz
