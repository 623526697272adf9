#include <doctest/doctest.h>

#include "commands/sweep/training.h"

namespace mlpviz::testing {

TEST_CASE("patterns that do not fit in memory are loaded again, and give the same runs") {
  const Options options{{"formula", "x*y>0"}, {"points", "20"}, {"vary", "data-seed=1..3"},
                        {"seeds", "1..4"},    {"epochs", "30"}, {"threads", "2"}};
  const auto kept_and_errors = [&](std::size_t most_kept_bytes) {
    const PreparedSweep sweep = prepare_sweep(options, {}, most_kept_bytes);
    std::vector<bool> kept;
    kept.reserve(sweep.bases.size());
    for (const SweepBase& base : sweep.bases) kept.push_back(base.dataset.has_value());
    return std::pair(kept, train_sweep(sweep, Shard().runs_of(sweep.file.plan), {}).errors);
  };
  const auto roomy = kept_and_errors(1'000'000);
  const auto tight = kept_and_errors(0);
  CHECK(roomy.first == std::vector{true, true, true});
  CHECK(tight.first == std::vector{true, false, false});
  REQUIRE(!roomy.second.empty());
  CHECK(tight.second == roomy.second);
  // The first errors of one seed on two sets of patterns.
  CHECK(tight.second[0] != tight.second[tight.second.size() / 3]);
}

}  // namespace mlpviz::testing
