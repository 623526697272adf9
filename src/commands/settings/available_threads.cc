#include "commands/settings/available_threads.h"

#include <algorithm>
#include <fstream>
#include <string>

#include "core/base/parallel.h"

namespace mlpviz {
namespace {

// Version 2 of cgroups writes "QUOTA PERIOD" or "max PERIOD" into one file. Version 1 has two, and -1 for
// max.
std::optional<std::size_t> quota_of_group(const std::filesystem::path& group) {
  long quota = 0;
  long period = 0;
  std::ifstream(group / "cpu.max") >> quota >> period;
  std::ifstream(group / "cpu.cfs_quota_us") >> quota;
  std::ifstream(group / "cpu.cfs_period_us") >> period;
  if (quota <= 0 || period <= 0) return std::nullopt;
  return (quota + period - 1) / period;
}

}  // namespace

std::size_t available_threads() {
  static const std::optional<std::size_t> quota = cpu_quota();
  const std::size_t cores = usable_cores();
  return std::min(cores, quota.value_or(cores));
}

std::optional<std::size_t> cpu_quota(const std::filesystem::path& root) {
  std::optional<std::size_t> least;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is NUMBER:CONTROLLERS:PATH, and every group along the path may set a limit.
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    std::filesystem::path group = root / "sys/fs/cgroup" / controllers;
    for (const std::filesystem::path& part : std::filesystem::path(path)) {
      group /= part.relative_path();
      if (const auto quota = quota_of_group(group); quota && (!least || quota < least)) least = quota;
    }
  }
  return least;
}

}  // namespace mlpviz
