// The settings that name files, and how they change when they are written into another folder.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "io/files/json.h"
#include "mlpviz/options.h"

namespace mlpviz {

// For a flag without its dashes, or a key.
bool takes_a_path(std::string_view name);

// Changes each path among the keys of a problem, or among flags.
using PathChange = std::function<std::filesystem::path(std::string_view setting, const std::string& text)>;
void change_paths(Json& keys, const PathChange& change);
void change_paths(Options& flags, const PathChange& change);

// The flags as they would be typed in `folder`.
Options flags_from(const std::filesystem::path& folder, Options flags);

// How `folder` names the file of a setting, given by its flag or key. It has its own copy of a stream.
std::filesystem::path stored_path(std::string_view setting, const std::filesystem::path& file,
                                  const std::filesystem::path& folder);

}  // namespace mlpviz
