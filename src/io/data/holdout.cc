#include "io/data/holdout.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/random.h"
#include "core/base/text.h"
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

// [class], each in a random order.
std::vector<Rows> shuffled_members(const Rows& rows, std::span<const double> classes, Random random) {
  std::vector<Rows> members;
  for (const std::size_t row : rows) {
    const auto place = static_cast<std::size_t>(classes.empty() ? 0 : classes[row]);
    if (place >= members.size()) members.resize(place + 1);
    members[place].push_back(row);
  }
  for (Rows& of_a_class : members) random.shuffle(std::span(of_a_class));
  return members;
}

Rows some_rows(const Rows& rows, std::span<const double> classes, std::size_t count, Random random) {
  std::vector<std::pair<double, std::size_t>> turns;  // how far its class has come, and the row
  for (const Rows& members : shuffled_members(rows, classes, random)) {
    for (std::size_t k = 0; k < members.size(); ++k)
      turns.emplace_back(static_cast<double>(k) / static_cast<double>(members.size()), members[k]);
  }
  std::ranges::sort(turns);
  Rows some;
  for (const auto& turn : std::span(turns).first(count)) some.push_back(turn.second);
  std::ranges::sort(some);
  return some;
}

}  // namespace

Holdout hold_out(const Rows& rows, std::span<const double> classes, double share, Random random) {
  if (share == 0) return {rows, {}};
  const std::vector<Rows> members = shuffled_members(rows, classes, random);
  const std::vector<std::size_t> counts = counts_for_share(members, share, rows.size());
  std::vector<bool> is_held_out(rows.back() + 1);
  for (std::size_t place = 0; place < members.size(); ++place) {
    for (const std::size_t row : std::span(members[place]).first(counts[place])) is_held_out[row] = true;
  }
  Holdout holdout;
  for (const std::size_t row : rows) (is_held_out[row] ? holdout.test : holdout.train).push_back(row);
  return holdout;
}

TrainingRows training_rows(Rows rows, std::span<const double> classes, const DataSettings& settings) {
  TrainingRows parts{std::move(rows), {}};
  if (settings.validation_split > 0) {
    Holdout holdout =
        hold_out(parts.train, classes, settings.validation_split, {settings.data_seed, Stream::validation});
    if (holdout.test.empty())
      refuse("--validation-split: no class has two training rows, so none can be held out");
    parts = {std::move(holdout.train), std::move(holdout.test)};
  }
  if (settings.train_rows == kAllRows) return parts;
  if (settings.train_rows > parts.train.size())
    refuse("--train-rows: the training part has only {}", counted(parts.train.size(), "pattern"));
  parts.train =
      some_rows(parts.train, classes, settings.train_rows, {settings.data_seed, Stream::train_rows});
  return parts;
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
