// How paths are written into folders and pages: as text, relative, and without the owner's home folder.
#pragma once

#include <filesystem>
#include <string>

namespace mlpviz {

// The path itself. One that is not UTF-8 is escaped as in a URI: "file:caf%E9.csv".
std::string path_text(const std::filesystem::path& path);

// The path that such a text means to someone in `folder`. It may begin with "~/"; "-" is standard input.
std::filesystem::path path_in(const std::string& text, const std::filesystem::path& folder = {});

// The way from `folder` to `file`. One that would lead into the home folder begins with "~/" instead.
std::filesystem::path path_from(const std::filesystem::path& folder, const std::filesystem::path& file);

}  // namespace mlpviz
