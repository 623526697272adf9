// Reading and writing sweep.json.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "commands/settings/choices.h"
#include "commands/sweep/plan.h"

namespace mlpviz {

// The settings in effect for a combination: those of a base, with some changed.
struct Derivation {
  std::size_t base = 0;
  Json changes = Json::object();  // null for a key that does not apply
};

// What sweep.json holds. Its paths lead from the working folder, except in what `stored_in` gives.
struct SweepFile {
  SweepPlan plan;
  std::vector<Json> bases;              // like run.json: one for each set of patterns and given weights
  std::vector<Derivation> derivations;  // one for each combination
  std::optional<Shard> shard;

  bool has_charts() const { return plan.pictures.frames > 0 && !shard; }
};

// The keys of run.json that a sweep has. Given weights are spelled out.
Json sweep_settings_json(Settings settings, const Dataset& dataset);

// The rows belong to the base, so `settings` may leave them out.
Json changes_between(const Json& base, const Json& settings);

// With its paths as they lead from `folder`.
SweepFile stored_in(const std::filesystem::path& folder, SweepFile sweep);

// With the folder's copies in place of streams, which cannot be read again.
SweepPlan with_copies_in(const std::filesystem::path& folder, SweepPlan plan);

std::string sweep_text(const SweepFile& stored);

// The sweep.json of a folder, or the path itself if it has that name; else nothing.
std::optional<std::filesystem::path> find_sweep_file(const std::filesystem::path& path);

SweepFile read_sweep(const std::filesystem::path& file);

// The key of the first part of two sweeps that differs, other than the shard and where the data lies.
std::optional<std::string> first_difference(const SweepFile& one, const SweepFile& other);

}  // namespace mlpviz
