// How many threads a command uses by default.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace mlpviz {

// The cores that this process may use, within OMP_NUM_THREADS and a container's quota.
std::size_t available_threads();

// What Linux's control groups allow, in cores, rounded up; nothing where there is no limit. `root` holds
// proc/ and sys/.
std::optional<std::size_t> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace mlpviz
