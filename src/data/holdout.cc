#include "data/holdout.h"

#include <algorithm>
#include <bit>

#include "base/error.h"
#include "base/random.h"

namespace mlpviz {
namespace {

// For each row, the first row with the same fingerprint. Open addressing is several times faster than a map.
std::vector<std::uint32_t> first_twins(const Rows& rows, std::span<const std::uint64_t> fingerprints) {
  constexpr std::uint32_t kFree = UINT32_MAX;
  std::vector<std::uint32_t> slots(std::bit_ceil(2 * rows.size()), kFree);
  std::vector<std::uint32_t> twins(fingerprints.size());
  for (const std::size_t row : rows) {
    std::size_t slot = fingerprints[row] & (slots.size() - 1);
    while (slots[slot] != kFree && fingerprints[slots[slot]] != fingerprints[row])
      slot = (slot + 1) & (slots.size() - 1);
    if (slots[slot] == kFree) slots[slot] = static_cast<std::uint32_t>(row);
    twins[row] = slots[slot];
  }
  return twins;
}

void add_to_fingerprints(const Series& series, std::vector<std::uint64_t>& fingerprints) {
  for (std::size_t row = 0; row < series.size(); ++row) {
    const auto bits = std::bit_cast<std::uint64_t>(series[row] + 0.0);  // -0 + 0 is 0
    fingerprints[row] = Random::mix(fingerprints[row] ^ bits) + 1;
  }
}

}  // namespace

Holdout hold_out(const Rows& rows, std::span<const std::size_t> strata,
                 std::span<const std::uint64_t> fingerprints, double share, std::uint64_t seed) {
  const std::vector<std::uint32_t> twins = first_twins(rows, fingerprints);
  std::vector<std::uint32_t> group_sizes(twins.size());  // a group goes by its first row
  std::vector<std::vector<std::uint32_t>> groups(std::ranges::max(strata) + 1);  // [stratum]
  std::vector<std::size_t> stratum_sizes(groups.size());
  for (const std::size_t row : rows) {
    if (group_sizes[twins[row]]++ == 0) groups[strata[row]].push_back(twins[row]);
    ++stratum_sizes[strata[row]];
  }
  std::vector<bool> is_held_out(twins.size());
  Random random(seed, Stream::split);
  double owed = 0;  // what rounding left over carries to the next stratum, so that the total is right
  for (std::size_t stratum = 0; stratum < groups.size(); ++stratum) {
    if (groups[stratum].size() < 2) continue;
    random.shuffle(std::span(groups[stratum]));
    owed = std::clamp(owed, -0.5, 0.5) + share * static_cast<double>(stratum_sizes[stratum]);
    const auto take = [&](std::uint32_t group) {
      is_held_out[group] = true;
      owed -= group_sizes[group];
    };
    std::vector<std::uint32_t> left;
    for (const std::uint32_t group : groups[stratum]) {
      const bool is_the_last_to_train_on = left.empty() && group == groups[stratum].back();
      if (group_sizes[group] <= owed + 0.5 && !is_the_last_to_train_on) {
        take(group);
      } else {
        left.push_back(group);
      }
    }
    const std::uint32_t smallest =
        std::ranges::min(left, {}, [&](std::uint32_t group) { return group_sizes[group]; });
    if (left.size() == groups[stratum].size() || (left.size() > 1 && group_sizes[smallest] < 2 * owed))
      take(smallest);
  }
  Holdout holdout;
  for (const std::size_t row : rows) (is_held_out[twins[row]] ? holdout.test : holdout.train).push_back(row);
  return holdout;
}

Holdout hold_out(const Rows& rows, const ColumnValues& values, const Coding& coding, double share,
                 std::uint64_t seed) {
  if (share == 0) return {rows, {}};
  std::vector<std::uint64_t> fingerprints(values.targets.front().size());
  for (const auto* group : {&values.inputs, &values.targets}) {
    for (const Series& series : *group) add_to_fingerprints(series, fingerprints);
  }
  std::vector<std::size_t> strata(fingerprints.size());
  if (!coding.classes.empty()) {
    for (const std::size_t row : rows) strata[row] = static_cast<std::size_t>(values.targets.front()[row]);
  }
  return hold_out(rows, strata, fingerprints, share, seed);
}

}  // namespace mlpviz
