// A table from standard input or a pipe can be read only once, so a folder keeps a copy in place of its path.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace mlpviz {

inline const std::string kDataCopy = "stdin.data";
inline const std::string kTestDataCopy = "stdin-test.data";

// The bytes of the copies, by those names.
using StreamCopies = std::map<std::string, std::string>;

// An earlier folder's copy counts too, so that each folder has its own.
bool is_stream(const std::optional<std::filesystem::path>& file);

}  // namespace mlpviz
