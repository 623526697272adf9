#include "io/data/holdout.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "core/base/random.h"
#include "io/files/checksum.h"

namespace mlpviz {
namespace {

// How many rows each class gives; at least `least`, if it has one to spare.
std::vector<std::size_t> test_counts(const std::vector<Rows>& classes, double share, double least) {
  std::vector<std::size_t> counts;
  double owed = 0;  // what rounding left over carries to the next class, so that the total is right
  for (const Rows& rows : classes) {
    const auto size = static_cast<double>(rows.size());
    double count = 0;
    if (size > 1) {
      owed = std::clamp(owed, -0.5, 0.5) + share * size;
      count = std::clamp(std::floor(owed + 0.5), least, size - 1);
      owed -= count;
    }
    counts.push_back(static_cast<std::size_t>(count));
  }
  return counts;
}

// Each class is tested, unless so many are small that this would go far beyond the share.
std::vector<std::size_t> counts_for_share(const std::vector<Rows>& classes, double share, std::size_t rows) {
  constexpr double kMostExcess = 1.25;
  const auto total = [](const std::vector<std::size_t>& counts) {
    return static_cast<double>(std::reduce(counts.begin(), counts.end()));
  };
  std::vector<std::size_t> with_each = test_counts(classes, share, 1.0);
  std::vector<std::size_t> by_share = test_counts(classes, share, 0.0);
  const bool is_near = total(with_each) <= kMostExcess * share * static_cast<double>(rows) + 1;
  return is_near || total(by_share) == 0 ? with_each : by_share;
}

std::uint64_t fingerprint_of(const Patterns& patterns, std::size_t pattern) {
  return Checksum().add(patterns.inputs.row(pattern)).add(patterns.targets.row(pattern)).value();
}

}  // namespace

Holdout hold_out(const Rows& rows, std::span<const double> classes, double share, std::uint64_t seed) {
  if (share == 0) return {rows, {}};
  std::vector<Rows> members;
  for (const std::size_t row : rows) {
    const auto place = static_cast<std::size_t>(classes.empty() ? 0 : classes[row]);
    if (place >= members.size()) members.resize(place + 1);
    members[place].push_back(row);
  }
  const std::vector<std::size_t> counts = counts_for_share(members, share, rows.size());
  std::vector<bool> is_held_out(rows.back() + 1);
  Random random(seed, Stream::split);
  for (std::size_t place = 0; place < members.size(); ++place) {
    random.shuffle(std::span(members[place]));
    for (const std::size_t row : std::span(members[place]).first(counts[place])) is_held_out[row] = true;
  }
  Holdout holdout;
  for (const std::size_t row : rows) (is_held_out[row] ? holdout.test : holdout.train).push_back(row);
  return holdout;
}

std::size_t count_found(const Patterns& sought, const Patterns& among) {
  if (sought.size() == 0) return 0;
  // A bit for each fingerprint's last digits fits in the cache, and spares most patterns a search.
  std::vector<bool> may_be_sought(std::bit_ceil(64 * sought.size()));
  const std::size_t mask = may_be_sought.size() - 1;
  std::vector<std::uint64_t> fingerprints(sought.size());
  for (std::size_t pattern = 0; pattern < sought.size(); ++pattern) {
    fingerprints[pattern] = fingerprint_of(sought, pattern);
    may_be_sought[fingerprints[pattern] & mask] = true;
  }
  std::unordered_set<std::uint64_t> candidates;
  for (std::size_t pattern = 0; pattern < among.size(); ++pattern) {
    if (const std::uint64_t print = fingerprint_of(among, pattern); may_be_sought[print & mask])
      candidates.insert(print);
  }
  return std::erase_if(fingerprints, [&](std::uint64_t print) { return candidates.contains(print); });
}

bool has_repeats(const Dataset& dataset) {
  std::unordered_set<std::uint64_t> seen;
  for (const Patterns* part : {&dataset.train, &dataset.test}) {
    for (std::size_t pattern = 0; pattern < part->size(); ++pattern) {
      if (!seen.insert(fingerprint_of(*part, pattern)).second) return true;
    }
  }
  return false;
}

}  // namespace mlpviz
