// Reading the flags that span a sweep: --vary, --seeds and --shard.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "commands/sweep/plan.h"
#include "io/files/json.h"

namespace mlpviz {

// docs/sweeps.md states these.
inline constexpr std::uint64_t kMostCombinations = 100'000;
inline constexpr std::uint64_t kMostSweepRuns = 10'000'000;
inline constexpr std::uint64_t kMostCurveEpochs = 10'000;
inline constexpr std::uint64_t kMostKeptErrors = 400'000'000;
inline constexpr std::uint64_t kMostCurveRows = 10'000'000;
inline constexpr std::uint64_t kMostShards = 100'000;

// What one --vary asks for.
struct Varied {
  Variation variation;
  std::string flag;       // "eta", "problem", or "set" for a parameter
  std::string parameter;  // its name, if it is one

  Option option(const std::string& value) const {
    return {flag, parameter.empty() ? value : parameter + "=" + value};
  }
};

// Reads each NAME=VALUES, and spells its ranges out. The settings check the values later.
// Refuses a name that is varied twice or is among the `typed` flags, and too many combinations.
std::vector<Varied> varied_in(const std::vector<std::string>& texts, const Options& typed);

// A value as the files have it: a number if it is one, or else text.
Json varied_json(const std::string& value);

// The name of the column that a sweep would have if it varied this flag.
std::string varied_column_of(const Option& option);

// "1..100", "3,7,20..30".
std::vector<std::uint64_t> seeds_in(std::string_view text);
std::string seeds_text(const std::vector<std::uint64_t>& seeds);

// "2/8".
Shard shard_in(std::string_view text);

// Refuses more runs, or more points on their curves, than the limits allow.
void check_sweep_size(std::size_t combinations, std::size_t seeds, std::size_t curve_epochs);

}  // namespace mlpviz
