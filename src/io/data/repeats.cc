#include "io/data/repeats.h"

#include <bit>
#include <unordered_set>

#include "io/files/checksum.h"

namespace mlpviz {
namespace {

std::uint64_t fingerprint_of(const Patterns& patterns, std::size_t pattern) {
  return Checksum().add(patterns.inputs.row(pattern)).add(patterns.targets.row(pattern)).value();
}

}  // namespace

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
