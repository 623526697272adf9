#include "commands/sweep/statistics.h"

#include <doctest/doctest.h>

#include <cmath>

#include "commands/sweep/variations.h"
#include "support/named_rows.h"

namespace mlpviz::testing {

// From scipy.stats.binomtest(k, n).proportion_ci(method="wilson").
TEST_CASE("Wilson intervals agree with SciPy") {
  struct Case {
    std::size_t successes;
    std::size_t trials;
    Interval expected;
  };
  for (const Case& known :
       {Case{810, 1000, {0.7845166798033585, 0.8331107299355973}}, Case{0, 20, {0.0, 0.16112515805281935}},
        Case{1, 1, {0.20654931437723745, 1.0}}, Case{3, 7, {0.1582198552514697, 0.7495416354723428}}}) {
    const Interval found = wilson_interval(known.successes, known.trials);
    CHECK(std::abs(found.low - known.expected.low) < 1e-12);
    CHECK(std::abs(found.high - known.expected.high) < 1e-12);
  }
}

// From numpy.percentile(values, [25, 50, 75]).
TEST_CASE("quartiles agree with NumPy, and leave out what has no value") {
  const auto quartiles = [](std::vector<double> values) {
    const Quartiles found = quartiles_of(std::move(values)).value();
    return std::vector{found.q1, found.median, found.q3};
  };
  CHECK(quartiles({7}) == std::vector<double>{7, 7, 7});
  CHECK(quartiles({4, 2}) == std::vector{2.5, 3.0, 3.5});
  CHECK(quartiles({41, 7, 40, 15, 36, 39}) == std::vector{20.25, 37.5, 39.75});
  CHECK(quartiles({9, std::nan(""), 1, 5, 3, 7}) == std::vector<double>{3, 5, 7});
  CHECK_FALSE(quartiles_of({std::nan("")}));
}

TEST_CASE("a group counts every run in its errors, and only the converged ones in its epochs") {
  SweepPlan plan;
  plan.combinations = {{{}, true, 100, {StopRule::Figure::error, 0.1}}};
  plan.seeds = {1, 2, 3, 4, 5};
  plan.curve_epochs = {0, 200};
  const SweepRuns runs{{{0, Status::converged, {}, 30, {0.1}},
                        {1, Status::epoch_limit, Finding::stuck, 100, {0.5}},
                        {2, Status::converged, {}, 10, {0.1}},
                        {3, Status::diverged, {}, 3, {9}},
                        {4, Status::converged, {}, 20, {0.1}}},
                       2,
                       {5, 0, 4, 0, 3, 0, 2, 0, 1, 0}};
  const GroupSummary group = summarize_sweep(plan, runs, {}).groups.at(0);
  CHECK(group.converged == 0.6);
  CHECK(group.diverged == 0.2);
  CHECK(group.epochs->q3 == 25);
  CHECK(group.metrics[0]->q3 == 0.5);
  CHECK(group.typical.run == 4);
  CHECK(group.worst->run == 3);
  CHECK(group.converged_by_epoch.back().epoch == 30);
  CHECK(group.converged_by_epoch.back().share == 0.6);
  REQUIRE(group.curve.size() == 2);
  CHECK(group.curve[0].error.q1 == 2);
  CHECK(group.curve[1].epoch == 100);
}

// The expected figures come from a float64 implementation with other random numbers, over 1,000 seeds.
TEST_CASE("XOR converges as often and as soon as in double precision") {
  const Shell shell;
  shell.output("mlpviz sweep --problem xor --vary hidden=2,4 --seeds 1..1000 --frames none --out s");
  const std::vector<NamedRow> groups = named_rows(shell, "s/groups.csv");
  CHECK(std::abs(number_at(groups.at(0), "converged") - 0.81) < 0.05);
  CHECK(std::abs(number_at(groups.at(0), "epochs_median") - 4100) < 150);
  CHECK(number_at(groups.at(1), "converged") > 0.99);
  CHECK(std::abs(number_at(groups.at(1), "epochs_median") - 3450) < 100);
}

TEST_CASE("ranges of values and seeds are spelled out") {
  const auto values = [](const std::string& text) { return varied_in({text}, {}).at(0).variation.values; };
  CHECK(values("eta=log:0.01..10:4") == Names{"0.01", "0.1", "1", "10"});
  CHECK(values("eta=log:1..2:3") == Names{"1", "1.41421", "2"});
  CHECK(values("shift=linear:-0.3..0.6:4") == Names{"-0.3", "0", "0.3", "0.6"});
  CHECK(values("hidden=none, 1..3 ,8-8") == Names{"none", "1", "2", "3", "8-8"});
  CHECK(values("batch=log:1..4:6") == Names{"1", "2", "3", "4"});
  CHECK(values("levels=0,1;0.1,0.9") == Names{"0,1", "0.1,0.9"});
  CHECK(values("hidden=8,8;") == Names{"8,8"});
  CHECK(values("formula=max(x,y),x*y") == Names{"max(x,y)", "x*y"});
  CHECK(values("init=uniform:-1..1,he") == Names{"uniform:-1..1", "he"});
  CHECK(seeds_in("7, 1..3") == std::vector<std::uint64_t>{7, 1, 2, 3});
  CHECK(seeds_text({18446744073709551615U, 0, 1, 2, 9}) == "18446744073709551615,0..2,9");
}

}  // namespace mlpviz::testing
