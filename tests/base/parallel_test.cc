#include "core/base/parallel.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <stdexcept>
#include <thread>
#include <vector>

namespace mlpviz {

TEST_CASE("a parallel loop visits each index once, and passes an exception on") {
  for (const std::size_t threads : {0UL, 1UL, 3UL}) {
    std::vector<int> visits(1000);
    parallel_for(visits.size(), threads, [&](std::size_t index) { ++visits[index]; });
    CHECK(visits == std::vector<int>(1000, 1));

    const auto failing = [](std::size_t index) {
      if (index == 7) throw std::runtime_error("seven");
    };
    CHECK_THROWS_WITH(parallel_for(1000, threads, failing), "seven");
  }
}

TEST_CASE("a team's shares cover the work, and after a meeting each worker sees them all") {
  constexpr int kRounds = 50;
  std::vector<int> counts(100);
  std::atomic<int> stale = 0;
  run_team(3, [&](const Worker& worker) {
    const Worker::Share share = worker.share_of(counts.size());
    for (int round = 1; round <= kRounds; ++round) {
      for (std::size_t k = share.begin; k < share.end; ++k) ++counts[k];
      worker.wait_for_team();
      if (std::ranges::count(counts, round) != std::ssize(counts)) ++stale;
      worker.wait_for_team();
    }
  });
  CHECK(stale == 0);
  CHECK(counts == std::vector<int>(100, kRounds));
}

TEST_CASE("a team has its threads with OpenMP, and is the caller alone without") {
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<int> others = 0;
  run_team(3, [&](const Worker& /*worker*/) { others += std::this_thread::get_id() == caller ? 0 : 1; });
#ifdef _OPENMP
  CHECK(others == 2);
#else
  CHECK(others == 0);
  CHECK(usable_cores() == 1);
#endif
}

#ifdef _OPENMP
TEST_CASE("a team rests after work for which it had no processor") {
  Team team;
  CHECK(!team.rests());
  team.run(2, [](const Worker& /*worker*/) { std::this_thread::sleep_for(std::chrono::milliseconds(300)); });
  CHECK(team.rests());
}
#endif

}  // namespace mlpviz
