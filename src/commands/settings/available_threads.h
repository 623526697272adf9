// The share of the processors that a container or a batch system allows, from Linux's control groups.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace mlpviz {

// In cores, rounded up; nothing where there is no limit. `root` holds proc/ and sys/.
std::optional<std::size_t> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace mlpviz
