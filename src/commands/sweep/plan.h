// The runs of a sweep, their numbering and their results.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/settings.h"
#include "core/model/summary.h"
#include "mlpviz/options.h"

namespace mlpviz {

struct Variation {
  std::string name;                 // of its column in the files
  std::vector<std::string> values;  // as they would be typed
};

// One value of each varied setting. Its runs, one for each seed, make a group.
struct Combination {
  Options flags;       // give `train` the same settings
  bool seeded = true;  // false where the seed decides nothing, as with given weights
  Epoch epoch_limit = 0;
  StopRule stop;
};

// Runs are numbered from 0: by combination, with the last variation changing fastest, and then by seed.
struct SweepPlan {
  std::string name;
  Options shared;  // the settings in effect that all combinations have alike
  std::vector<Variation> variations;
  std::vector<Combination> combinations;
  std::vector<std::uint64_t> seeds;
  std::vector<Epoch> curve_epochs;  // at which each run's error is kept; all below the highest limit
  PictureSettings pictures;
  OutputSettings output;

  std::size_t run_count() const { return combinations.size() * seeds.size(); }
  std::size_t combination_of(std::size_t run) const { return run / seeds.size(); }
  std::uint64_t seed_of(std::size_t run) const { return seeds[run % seeds.size()]; }
  bool has_stop_rule() const;

  // For each variation, the place of the combination's value among its values; and that value.
  std::vector<std::size_t> places_of(std::size_t combination) const;
  std::vector<std::string> values_of(std::size_t combination) const;

  // "eta=0.5 hidden=2"
  std::string label_of(std::size_t combination) const;
};

// The I-th of N parts takes every N-th run, so that all parts cost about the same.
struct Shard {
  std::size_t number = 1;
  std::size_t count = 1;

  bool has(std::size_t run) const { return run % count + 1 == number; }
  std::vector<std::size_t> runs_of(const SweepPlan& plan) const;
};

inline constexpr std::array<std::string_view, 10> kMetricNames{
    "error",         "sse", "max_error", "accuracy", "test_error",
    "test_accuracy", "r2",  "rmse",      "test_r2",  "test_rmse"};

// The place of a name in kMetricNames.
std::size_t metric_named(std::string_view name);

// How one run of a sweep ended. A sweep holds millions.
struct RunRecord {
  std::size_t run = 0;
  Status status = Status::running;
  std::optional<Finding> finding;
  Epoch epochs = 0;
  std::array<double, kMetricNames.size()> metrics{};  // NaN where one does not apply

  double error() const { return metrics.front(); }
  bool has_failed() const { return finding && is_failure(*finding); }
};

// The finished runs, in their order.
struct SweepRuns {
  std::vector<RunRecord> records;
  std::size_t samples = 0;
  std::vector<double> errors;  // [record][curve epoch]

  static SweepRuns awaiting(std::span<const std::size_t> runs, std::size_t samples);
  std::span<double> errors_of(std::size_t record) { return {errors.data() + record * samples, samples}; }
  std::span<const double> errors_of(std::size_t record) const {
    return {errors.data() + record * samples, samples};
  }
  void drop_unfinished();
};

struct Quartiles {
  double q1 = 0;
  double median = 0;
  double q3 = 0;
};

struct CurvePoint {
  Epoch epoch = 0;
  Quartiles error;
};

// By this epoch, this share of a group's runs had converged.
struct ConvergedShare {
  Epoch epoch = 0;
  double share = 0;
};

// The statistics of the finished runs of one combination.
struct GroupSummary {
  std::size_t combination = 0;
  std::size_t runs = 0;
  double converged = 0;  // a share
  Interval converged_interval;
  double diverged = 0;
  std::optional<Quartiles> epochs;                                    // of the converged runs
  std::array<std::optional<Quartiles>, kMetricNames.size()> metrics;  // of all runs
  std::vector<std::pair<Finding, std::size_t>> findings;              // with counts, the commonest first
  RunRecord typical;                 // the median by epochs of those that converged, or else by error of all
  std::optional<RunRecord> worst;    // of those that missed their goal, the one with the highest error
  std::optional<RunRecord> failure;  // likewise of those that failed, with or without a goal
  std::vector<CurvePoint> curve;
  std::vector<ConvergedShare> converged_by_epoch;  // a few hundred at most
};

// The numbers of a row of groups.csv, always with the same names in the same order.
Figures figures_of(const GroupSummary& group);

struct SweepSummary {
  std::optional<Shard> shard;
  std::size_t planned_runs = 0;  // of the shard, if it is one
  std::size_t runs = 0;
  std::vector<GroupSummary> groups;  // those with a finished run

  bool is_partial() const { return runs < planned_runs; }
  bool has_metric(std::string_view name) const;
};

// The metric that ranks the groups, if there are held-out patterns. It depends on neither loss nor scaling.
std::optional<std::string_view> deciding_metric(const SweepSummary& summary);

// The group that ranks first. There must be one.
const GroupSummary& best_group(const SweepSummary& summary);

// What to call that group: "best", or "least bad" if even its typical run failed.
std::string_view best_caption(const GroupSummary& best);

}  // namespace mlpviz
