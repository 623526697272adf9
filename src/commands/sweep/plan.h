// The runs of a sweep, their numbering and how each ended.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "commands/settings/settings.h"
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
  bool weighs_classes() const;
  Epoch highest_limit() const;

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
  std::size_t run_count(const SweepPlan& plan) const { return (plan.run_count() + count - number) / count; }
  std::vector<std::size_t> runs_of(const SweepPlan& plan) const;
  std::string text() const { return fmt::format("{}/{}", number, count); }
};

// The places of the figures that a sweep keeps of each run, and their names in the files.
enum Metric : std::size_t {
  kError,
  kSse,
  kMaxError,
  kAccuracy,
  kTestError,
  kTestAccuracy,
  kR2,
  kRmse,
  kTestR2,
  kTestRmse,
  kValidationError,
  kValidationAccuracy,
  kBalancedAccuracy,
  kTestBalancedAccuracy,
  kBestEpoch,
  kLastError
};
inline constexpr std::array<std::string_view, 16> kMetricNames{"error",
                                                               "sse",
                                                               "max_error",
                                                               "accuracy",
                                                               "test_error",
                                                               "test_accuracy",
                                                               "r2",
                                                               "rmse",
                                                               "test_r2",
                                                               "test_rmse",
                                                               "validation_error",
                                                               "validation_accuracy",
                                                               "balanced_accuracy",
                                                               "test_balanced_accuracy",
                                                               "best_epoch",
                                                               "last_error"};

// The place of a name in kMetricNames, or their count.
std::size_t metric_named(std::string_view name);

// How one run of a sweep ended. A sweep holds millions.
struct RunRecord {
  std::size_t run = 0;
  Status status = Status::running;
  std::optional<Finding> finding;
  Epoch epochs = 0;
  std::array<double, kMetricNames.size()> metrics{};  // NaN where one does not apply

  double error() const { return metrics[kError]; }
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

}  // namespace mlpviz
