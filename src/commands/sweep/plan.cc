#include "commands/sweep/plan.h"

#include <algorithm>

namespace mlpviz {

bool SweepPlan::has_stop_rule() const {
  return std::ranges::any_of(combinations, [](const Combination& combination) {
    return combination.stop.figure != StopRule::Figure::none;
  });
}

bool SweepPlan::weighs_classes() const {
  const auto has_weights = [](const Options& flags) {
    return std::ranges::contains(flags, "class-weights", &Option::name);
  };
  return has_weights(shared) || std::ranges::any_of(combinations, has_weights, &Combination::flags);
}

Epoch SweepPlan::highest_limit() const {
  return std::ranges::max_element(combinations, {}, &Combination::epoch_limit)->epoch_limit;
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

}  // namespace mlpviz
