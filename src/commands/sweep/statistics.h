// Success rates, quartiles and curves over the seeds of each combination.
#pragma once

#include <optional>
#include <vector>

#include "commands/sweep/plan.h"

namespace mlpviz {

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
  bool weighs_classes = false;

  bool is_partial() const { return runs < planned_runs; }
  bool has_metric(std::size_t metric) const;
};

// The metric that ranks the groups, if there are held-out patterns. It depends on neither loss nor scaling.
std::optional<Metric> deciding_metric(const SweepSummary& summary);

// The group that ranks first. There must be one.
const GroupSummary& best_group(const SweepSummary& summary);

// What to call that group: "best", or "least bad" if even its typical run failed.
std::string_view best_caption(const GroupSummary& best);

// Wilson's 95% interval for the share of successes.
Interval wilson_interval(std::size_t successes, std::size_t trials);

// Interpolated between neighbours, as NumPy and R do by default. NaN stands for no value.
std::optional<Quartiles> quartiles_of(std::vector<double> values);

SweepSummary summarize_sweep(const SweepPlan& plan, const SweepRuns& runs, const std::optional<Shard>& shard);

// Up to a few dozen round epochs below `limit`, about evenly spaced on a logarithmic axis.
std::vector<Epoch> usual_curve_epochs(Epoch limit);

}  // namespace mlpviz
