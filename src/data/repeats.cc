#include "data/repeats.h"

#include <unordered_set>

#include "data/checksum.h"

namespace mlpviz {
namespace {

std::uint64_t fingerprint_of(const Patterns& patterns, std::size_t pattern) {
  return Checksum().add(patterns.inputs.row(pattern)).add(patterns.targets.row(pattern)).value();
}

}  // namespace

std::size_t count_found(const Patterns& sought, const Patterns& among) {
  std::unordered_multiset<std::uint64_t> not_found;
  not_found.reserve(sought.size());
  for (std::size_t pattern = 0; pattern < sought.size(); ++pattern)
    not_found.insert(fingerprint_of(sought, pattern));
  for (std::size_t pattern = 0; pattern < among.size() && !not_found.empty(); ++pattern)
    not_found.erase(fingerprint_of(among, pattern));
  return sought.size() - not_found.size();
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
