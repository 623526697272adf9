// Reading and writing JSON files.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "core/base/names.h"

namespace mlpviz {

using Json = nlohmann::ordered_json;

// docs/command-line.md states these.
inline constexpr std::uint64_t kMostJsonBytes = 256'000'000;
inline constexpr std::uint64_t kMostJsonDepth = 16;
inline constexpr std::uint64_t kMostJsonKeys = 1000;

// One object. Comments are allowed; repeated keys and deep nesting are refused.
Json parse_json(std::string_view text);
Json read_json(const std::filesystem::path& path);

// Indented, with each list of numbers or names on one line.
std::string json_text(const Json& value);

// The shortest decimal that reads back to the same float.
Json json_of(float value);

// An object with the keys `format` ("mlpviz-" and the kind) and `version`, which begin each of our files.
Json new_document(std::string_view kind);

// Refuses a document that says it is of another kind, or of a later version.
void check_document(const Json& document, std::string_view kind);

bool is_version_1(const Json& document);

// Refuses anything but an object whose keys are all among `known`.
void check_keys(const Json& object, const Names& known);

// The value of a key that must be there.
const Json& required(const Json& object, std::string_view key);

}  // namespace mlpviz
