#include "commands/settings/available_threads.h"

#include <doctest/doctest.h>

#ifdef _OPENMP
#include <omp.h>
#endif

#include "support/scratch.h"

namespace mlpviz::testing {

TEST_CASE("the tightest quota along a control group's path counts, rounded up") {
  const Scratch root;
  CHECK_FALSE(cpu_quota(root.path()));
  root.write("proc/self/cgroup", "0::/jobs/17\n");
  root.write("sys/fs/cgroup/jobs/17/cpu.max", "max 100000\n");
  CHECK_FALSE(cpu_quota(root.path()));
  root.write("sys/fs/cgroup/cpu.max", "800000 100000\n");
  CHECK(cpu_quota(root.path()) == 8U);
  root.write("sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
  CHECK(cpu_quota(root.path()) == 3U);
}

TEST_CASE("under version 1, a container sees its own group at the top") {
  const Scratch root;
  root.write("proc/self/cgroup", "5:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n0::/\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  CHECK_FALSE(cpu_quota(root.path()));
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  CHECK(cpu_quota(root.path()) == 1U);
}

#ifdef _OPENMP
TEST_CASE("the default threads keep to OpenMP's setting") {
  const int before = omp_get_max_threads();
  omp_set_num_threads(1);  // as OMP_NUM_THREADS=1 does
  CHECK(available_threads() == 1);
  omp_set_num_threads(before);
}
#endif

}  // namespace mlpviz::testing
