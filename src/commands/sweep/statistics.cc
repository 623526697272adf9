#include "commands/sweep/statistics.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "core/base/parallel.h"

namespace mlpviz {
namespace {

using Records = std::span<const RunRecord>;

double quantile_of(std::vector<double>& values, double share) {
  const double place = share * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
  std::nth_element(values.begin(), below, values.end());
  const double excess = place - std::floor(place);
  return excess == 0 ? *below : *below + excess * (*std::min_element(below + 1, values.end()) - *below);
}

double share_of(std::size_t part, std::size_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

template <class ValueAt>
std::optional<Quartiles> quartiles_over(std::size_t count, ValueAt value_at) {
  std::vector<double> values(count);
  for (std::size_t k = 0; k < count; ++k) values[k] = value_at(k);
  return quartiles_of(std::move(values));
}

// An error that overflowed ranks above all others.
double ranked_error(double error) { return std::isnan(error) ? HUGE_VAL : error; }

std::vector<ConvergedShare> converged_shares(const std::vector<const RunRecord*>& by_epochs,
                                             std::size_t runs) {
  constexpr std::size_t kMostSteps = 300;
  std::vector<ConvergedShare> converged_by_epoch;
  const std::size_t stride = 1 + by_epochs.size() / kMostSteps;
  for (std::size_t k = 0; k < by_epochs.size(); ++k) {
    if (k % stride == 0 || k + 1 == by_epochs.size())
      converged_by_epoch.push_back({by_epochs[k]->epochs, share_of(k + 1, runs)});
  }
  return converged_by_epoch;
}

std::vector<std::pair<Finding, std::size_t>> findings_in(Records records) {
  std::map<Finding, std::size_t> counts;
  for (const RunRecord& record : records) {
    if (record.finding) ++counts[*record.finding];
  }
  std::vector<std::pair<Finding, std::size_t>> findings(counts.begin(), counts.end());
  std::ranges::stable_sort(findings, std::greater(), &std::pair<Finding, std::size_t>::second);
  return findings;
}

void add_convergence(GroupSummary& group, Records records, const StopRule& stop) {
  std::vector<const RunRecord*> converged;
  std::vector<const RunRecord*> others;
  for (const RunRecord& record : records)
    (record.status == Status::converged ? converged : others).push_back(&record);
  std::ranges::stable_sort(converged, {}, &RunRecord::epochs);
  std::ranges::stable_sort(others, {}, [](const RunRecord* record) { return ranked_error(record->error()); });

  group.converged = share_of(converged.size(), group.runs);
  group.converged_interval = wilson_interval(converged.size(), group.runs);
  const auto diverged = std::ranges::count(records, Status::diverged, &RunRecord::status);
  group.diverged = share_of(static_cast<std::size_t>(diverged), group.runs);
  group.epochs = quartiles_over(converged.size(),
                                [&](std::size_t k) { return static_cast<double>(converged[k]->epochs); });
  group.converged_by_epoch = converged_shares(converged, group.runs);
  const std::vector<const RunRecord*>& usual = converged.empty() ? others : converged;
  group.typical = *usual[(usual.size() - 1) / 2];
  if (!others.empty() && (stop.figure != StopRule::Figure::none || diverged > 0))
    group.worst = *others.back();
}

std::optional<RunRecord> worst_failure(Records records) {
  const RunRecord& worst = *std::ranges::max_element(records, {}, [](const RunRecord& record) {
    return std::pair(record.has_failed(), ranked_error(record.error()));
  });
  return worst.has_failed() ? std::optional(worst) : std::nullopt;
}

GroupSummary summarize_group(const SweepPlan& plan, const SweepRuns& runs, std::size_t first,
                             std::size_t count) {
  const Records records = Records(runs.records).subspan(first, count);
  GroupSummary group;
  group.combination = plan.combination_of(records.front().run);
  group.runs = count;
  const Combination& combination = plan.combinations[group.combination];
  add_convergence(group, records, combination.stop);
  group.findings = findings_in(records);
  group.failure = worst_failure(records);
  for (std::size_t metric = 0; metric < kMetricNames.size(); ++metric)
    group.metrics[metric] = quartiles_over(count, [&](std::size_t k) { return records[k].metrics[metric]; });

  for (std::size_t sample = 0; sample < runs.samples; ++sample) {
    if (plan.curve_epochs[sample] >= combination.epoch_limit) break;
    const auto error =
        quartiles_over(count, [&](std::size_t k) { return runs.errors_of(first + k)[sample]; });
    if (error) group.curve.push_back({plan.curve_epochs[sample], *error});
  }
  if (const auto& error = group.metrics[group.metrics[kLastError] ? kLastError : kError])
    group.curve.push_back({combination.epoch_limit, *error});
  return group;
}

}  // namespace

Figures figures_of(const GroupSummary& group) {
  Figures figures{{"runs", static_cast<double>(group.runs)},
                  {"converged", group.converged},
                  {"converged_low", group.converged_interval.low},
                  {"converged_high", group.converged_interval.high}};
  const auto add = [&](std::string_view name, const std::optional<Quartiles>& quartiles) {
    for (const auto& part : {std::pair("_q1", &Quartiles::q1), std::pair("_median", &Quartiles::median),
                             std::pair("_q3", &Quartiles::q3)}) {
      Figure& figure = figures.emplace_back(Figure{std::string(name) + part.first, std::nullopt});
      if (quartiles && std::isfinite(*quartiles.*part.second)) figure.value = *quartiles.*part.second;
    }
  };
  add("epochs", group.epochs);
  for (std::size_t k = 0; k < kMetricNames.size(); ++k) add(kMetricNames[k], group.metrics[k]);
  figures.push_back({"diverged", group.diverged});
  return figures;
}

bool SweepSummary::has_metric(std::size_t metric) const {
  return std::ranges::any_of(groups,
                             [&](const GroupSummary& group) { return group.metrics[metric].has_value(); });
}

std::optional<Metric> deciding_metric(const SweepSummary& summary) {
  if (summary.weighs_classes && summary.has_metric(kTestBalancedAccuracy)) return kTestBalancedAccuracy;
  for (const Metric metric : {kTestAccuracy, kTestR2, kTestError, kValidationError}) {
    if (summary.has_metric(metric)) return metric;
  }
  return std::nullopt;
}

const GroupSummary& best_group(const SweepSummary& summary) {
  const Metric deciding = deciding_metric(summary).value_or(kTestError);
  return *std::ranges::min_element(summary.groups, {}, [&](const GroupSummary& group) {
    const auto badness = [&](Metric metric) {
      const std::optional<Quartiles>& value = group.metrics[metric];
      return !value                                                                   ? HUGE_VAL
             : metric == kError || metric == kTestError || metric == kValidationError ? value->median
                                                                                      : -value->median;
    };
    return std::tuple(group.typical.status == Status::diverged, badness(deciding), badness(kTestError),
                      -group.converged, group.epochs ? group.epochs->median : 0, badness(kR2),
                      badness(kError));
  });
}

std::string_view best_caption(const GroupSummary& best) {
  return best.typical.has_failed() ? "least bad" : "best";
}

Interval wilson_interval(std::size_t successes, std::size_t trials) {
  constexpr double kZ = 1.959963984540054;  // 97.5% of a normal distribution lies below it
  const auto n = static_cast<double>(trials);
  const double share = share_of(successes, trials);
  const double shrink = 1 + kZ * kZ / n;
  const double middle = (share + kZ * kZ / (2 * n)) / shrink;
  const double half = kZ * std::sqrt(share * (1 - share) / n + kZ * kZ / (4 * n * n)) / shrink;
  return {successes == 0 ? 0 : middle - half, successes == trials ? 1 : middle + half};
}

std::optional<Quartiles> quartiles_of(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty()) return std::nullopt;
  return Quartiles{quantile_of(values, 0.25), quantile_of(values, 0.5), quantile_of(values, 0.75)};
}

SweepSummary summarize_sweep(const SweepPlan& plan, const SweepRuns& runs,
                             const std::optional<Shard>& shard) {
  std::vector<std::size_t> starts;
  for (std::size_t k = 0; k < runs.records.size(); ++k) {
    if (k == 0 || plan.combination_of(runs.records[k].run) != plan.combination_of(runs.records[k - 1].run))
      starts.push_back(k);
  }
  std::vector<GroupSummary> groups(starts.size());
  starts.push_back(runs.records.size());
  constexpr std::size_t kRunsWorthAThread = 10'000;
  parallel_for(
      groups.size(), std::min(plan.output.threads, 1 + runs.records.size() / kRunsWorthAThread),
      [&](std::size_t k) { groups[k] = summarize_group(plan, runs, starts[k], starts[k + 1] - starts[k]); });
  return {shard, shard.value_or(Shard()).run_count(plan), runs.records.size(), std::move(groups),
          plan.weighs_classes()};
}

std::vector<Epoch> usual_curve_epochs(Epoch limit) {
  std::vector<Epoch> epochs;
  if (limit > 0) epochs.push_back(0);
  for (Epoch decade = 1; decade < limit; decade *= 10) {
    // The first epochs of a long run show little, and each kept epoch costs memory for every run.
    const bool sparse = decade < 100 && decade * 1000 <= limit;
    for (const Epoch tenths :
         sparse ? std::vector<Epoch>{10, 20, 50} : std::vector<Epoch>{10, 15, 20, 30, 40, 50, 60, 80}) {
      const Epoch epoch = decade * tenths / 10;
      if (epoch > epochs.back() && epoch < limit) epochs.push_back(epoch);
    }
  }
  return epochs;
}

}  // namespace mlpviz
