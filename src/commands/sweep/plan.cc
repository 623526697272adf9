#include "commands/sweep/plan.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace mlpviz {

bool SweepPlan::has_stop_rule() const {
  return std::ranges::any_of(combinations, [](const Combination& combination) {
    return combination.stop.figure != StopRule::Figure::none;
  });
}

std::vector<std::size_t> SweepPlan::places_of(std::size_t combination) const {
  std::vector<std::size_t> places(variations.size());
  for (std::size_t k = places.size(); k-- > 0; combination /= variations[k].values.size())
    places[k] = combination % variations[k].values.size();
  return places;
}

std::vector<std::string> SweepPlan::values_of(std::size_t combination) const {
  std::vector<std::string> values;
  for (const std::size_t place : places_of(combination))
    values.push_back(variations[values.size()].values[place]);
  return values;
}

std::string SweepPlan::label_of(std::size_t combination) const {
  const std::vector<std::string> values = values_of(combination);
  std::string label;
  for (std::size_t k = 0; k < values.size(); ++k)
    label += fmt::format("{}{}={}", k == 0 ? "" : " ", variations[k].name, values[k]);
  return label;
}

std::vector<std::size_t> Shard::runs_of(const SweepPlan& plan) const {
  std::vector<std::size_t> runs;
  for (std::size_t run = number - 1; run < plan.run_count(); run += count) runs.push_back(run);
  return runs;
}

std::size_t metric_named(std::string_view name) {
  return static_cast<std::size_t>(std::ranges::find(kMetricNames, name) - kMetricNames.begin());
}

SweepRuns SweepRuns::awaiting(std::span<const std::size_t> runs, std::size_t samples) {
  SweepRuns table{std::vector<RunRecord>(runs.size()), samples, std::vector<double>(runs.size() * samples)};
  for (std::size_t record = 0; record < runs.size(); ++record) table.records[record].run = runs[record];
  return table;
}

void SweepRuns::drop_unfinished() {
  std::size_t kept = 0;
  for (std::size_t record = 0; record < records.size(); ++record) {
    if (records[record].status == Status::running) continue;
    if (kept < record) {
      records[kept] = records[record];
      std::ranges::copy(errors_of(record), errors_of(kept).begin());
    }
    ++kept;
  }
  records.resize(kept);
  errors.resize(kept * samples);
}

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

bool SweepSummary::has_metric(std::string_view name) const {
  const std::size_t metric = metric_named(name);
  return std::ranges::any_of(groups,
                             [&](const GroupSummary& group) { return group.metrics[metric].has_value(); });
}

std::optional<std::string_view> deciding_metric(const SweepSummary& summary) {
  for (const std::string_view name : {"test_accuracy", "test_r2", "test_error"}) {
    if (summary.has_metric(name)) return name;
  }
  return std::nullopt;
}

const GroupSummary& best_group(const SweepSummary& summary) {
  const std::string_view deciding = deciding_metric(summary).value_or("test_error");
  return *std::ranges::min_element(summary.groups, {}, [&](const GroupSummary& group) {
    const auto badness = [&](std::string_view name) {
      const std::optional<Quartiles>& metric = group.metrics[metric_named(name)];
      return !metric ? HUGE_VAL : name.ends_with("error") ? metric->median : -metric->median;
    };
    return std::tuple(group.typical.status == Status::diverged, badness(deciding), badness("test_error"),
                      -group.converged, group.epochs ? group.epochs->median : 0, badness("r2"),
                      badness("error"));
  });
}

std::string_view best_caption(const GroupSummary& best) {
  return best.typical.has_failed() ? "least bad" : "best";
}

}  // namespace mlpviz
