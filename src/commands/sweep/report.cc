#include "commands/sweep/report.h"

#include <cmath>
#include <functional>

#include "core/base/numbers.h"

namespace mlpviz {
namespace {

struct GroupColumn {
  std::string heading;
  std::function<std::string(const GroupSummary&)> cell;  // empty where it does not apply
};

// Only none and all are rounded to 0% and 100%.
std::string share_text(double share) {
  if (share == 0 || share == 1) return share == 0 ? "0%" : "100%";
  return fmt::format("{:.1f}%", std::clamp(100 * share, 0.1, 99.9));
}

std::string figure_cell(double value) { return short_text(value); }

std::string spread_text(const std::optional<Quartiles>& quartiles, std::string (*text)(double)) {
  return quartiles ? text(quartiles->q1) + "–" + text(quartiles->q3) : "";
}

std::string failures_text(const GroupSummary& group) {
  std::string text;
  for (const auto& finding : group.findings) {
    if (is_failure(finding.first))
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", grouped_text(finding.second),
                          name_of(finding.first));
  }
  return text;
}

// Those in which some group has something to say.
std::vector<GroupColumn> group_columns(const SweepPlan& plan, const SweepSummary& summary) {
  using Group = const GroupSummary&;
  std::vector<GroupColumn> columns;
  const auto add = [&](std::string heading, const auto& cell) {
    if (std::ranges::any_of(summary.groups, [&](Group group) { return !cell(group).empty(); }))
      columns.push_back({std::move(heading), cell});
  };
  const auto add_over_seeds = [&](const std::string& heading, const auto& cell) {
    if (plan.seeds.size() > 1) add(heading, cell);
  };
  const auto add_median = [&](std::string heading, Metric metric, std::string (*text)(double)) {
    add(std::move(heading),
        [=](Group group) { return group.metrics[metric] ? text(group.metrics[metric]->median) : ""; });
  };

  if (summary.is_partial() || summary.shard)
    add("runs", [](Group group) { return grouped_text(group.runs); });
  if (plan.has_stop_rule()) {
    add("converged", [](Group group) { return share_text(group.converged); });
    add_over_seeds("95% interval", [](Group group) {
      return share_text(group.converged_interval.low) + "–" + share_text(group.converged_interval.high);
    });
    add("epochs", [](Group group) { return group.epochs ? whole_text(group.epochs->median) : ""; });
    add_over_seeds("quartiles", [](Group group) { return spread_text(group.epochs, whole_text); });
  }
  add_median("error", kError, figure_cell);
  if (!plan.has_stop_rule()) {
    add_over_seeds("quartiles", [](Group group) { return spread_text(group.metrics[kError], figure_cell); });
    add_median("accuracy", kAccuracy, share_text);
    add_median("R²", kR2, figure_cell);
  }
  add_median("best epoch", kBestEpoch, whole_text);
  add_median("validation error", kValidationError, figure_cell);
  add_median("test error", kTestError, figure_cell);
  add_median("test accuracy", kTestAccuracy, share_text);
  if (summary.weighs_classes) add_median("test balanced", kTestBalancedAccuracy, share_text);
  add_median("test R²", kTestR2, figure_cell);
  const auto seed_text = [&plan](const RunRecord& record) {
    return std::to_string(plan.seed_of(record.run));
  };
  add_over_seeds("typical", [=](Group group) { return seed_text(group.typical); });
  add_over_seeds("worst", [=](Group group) { return group.worst ? seed_text(*group.worst) : ""; });
  add("failures", failures_text);
  return columns;
}

std::string ranking_remark(const SweepPlan& plan, const SweepSummary& summary) {
  const std::optional<Metric> metric = deciding_metric(summary);
  const char* const rule =
      metric == kTestBalancedAccuracy ? "has the highest balanced accuracy on the test patterns"
      : metric == kTestAccuracy       ? "has the highest test accuracy, and then the lowest test error"
      : metric == kTestR2             ? "has the highest test R²"
      : metric == kTestError          ? "has the lowest test error"
      : metric                        ? "has the lowest validation error"
      : plan.has_stop_rule()          ? "converges most often, then soonest, then with the lowest error"
      : summary.has_metric(kR2)       ? "has the highest R²"
                                      : "has the lowest error";
  return fmt::format(" The {} {}.", best_caption(best_group(summary)), rule);
}

// A run that more epochs would not help says more than one that is merely slow.
const RunRecord* failure_to_show(const SweepSummary& summary) {
  const RunRecord* worst = nullptr;
  const auto badness = [](const RunRecord& record) {
    return std::tuple(record.status != Status::diverged && record.finding != Finding::improving,
                      record.error());
  };
  for (const GroupSummary& group : summary.groups) {
    if (group.failure && (worst == nullptr || badness(*group.failure) > badness(*worst)))
      worst = &*group.failure;
  }
  return worst;
}

// So that the words of the failures are flush left.
void pad_last_column(std::vector<TextRow>& rows) {
  std::size_t width = 0;
  for (const TextRow& row : rows) width = std::max(width, row.back().size());
  for (TextRow& row : rows) row.back().resize(width, ' ');
}

std::string replay_paragraph(const SweepPlan& plan, const std::string& lead, const RunRecord& record) {
  std::string ending =
      record.status == Status::converged  ? "converges after " + counted(record.epochs, "epoch")
      : record.status == Status::diverged ? "diverges after " + counted(record.epochs, "epoch")
                                          : "ends at error " + short_text(record.error());
  if (const double test_error = record.metrics[kTestError]; !std::isnan(test_error))
    ending += ", test error " + short_text(test_error);
  if (record.has_failed() && record.finding != Finding::diverging) ending += ", " + name_of(*record.finding);
  return fmt::format("{} ({}):\n  {}\n", lead, ending, printable(replay_command(plan, record)));
}

}  // namespace

std::string sweep_scope(const SweepPlan& plan, const SweepSummary& summary) {
  std::string scope = counted(plan.run_count(), "run");
  if (plan.combinations.size() > 1) {
    scope += fmt::format(", {} with {} each", counted(plan.combinations.size(), "combination"),
                         counted(plan.seeds.size(), "seed"));
  }
  if (summary.shard)
    scope +=
        fmt::format(". Shard {} has {} of them", summary.shard->text(), grouped_text(summary.planned_runs));
  if (summary.is_partial()) {
    scope += fmt::format(". Partial: interrupted after {}, which lean towards the quick ones",
                         counted(summary.runs, "run"));
  }
  return scope + ".";
}

GroupTable group_table(const SweepPlan& plan, const SweepSummary& summary, std::size_t most_groups) {
  const std::vector<GroupColumn> columns = group_columns(plan, summary);
  GroupTable table{{{}},
                   plan.has_stop_rule() ? "Epochs are the median and quartiles of the converged runs alone; "
                                          "the other figures are medians of all runs. "
                                          "Typical and worst are seeds."
                                        : "Figures are medians of all runs; without a stop rule, none counts "
                                          "as converged. Typical is a seed."};
  if (plan.seeds.size() == 1) table.remarks = "Each row is one run.";
  for (const Variation& variation : plan.variations) table.rows[0].push_back(variation.name);
  for (const GroupColumn& column : columns) table.rows[0].push_back(column.heading);
  const GroupSummary* const best = summary.groups.size() > 1 ? &best_group(summary) : nullptr;
  if (best != nullptr) table.remarks += ranking_remark(plan, summary);
  for (const GroupSummary& group : summary.groups) {
    if (table.rows.size() > most_groups && &group != best) continue;
    if (&group == best) table.best_row = table.rows.size();
    table.groups.push_back(&group);
    TextRow& row = table.rows.emplace_back(plan.values_of(group.combination));
    for (const GroupColumn& column : columns) {
      const std::string cell = column.cell(group);
      row.push_back(cell.empty() ? "-" : cell);
    }
  }
  if (const std::size_t left_out = summary.groups.size() + 1 - table.rows.size(); left_out > 0)
    table.remarks += fmt::format(" {} more rows are in groups.csv.", grouped_text(left_out));
  return table;
}

std::string replay_command(const SweepPlan& plan, const RunRecord& record) {
  const Combination& combination = plan.combinations[plan.combination_of(record.run)];
  std::string command = "mlpviz train";
  for (const Option& flag : combination.flags) command += " " + flag_text(flag);
  return combination.seeded ? fmt::format("{} --seed {}", command, plan.seed_of(record.run)) : command;
}

std::string sweep_report(const SweepPlan& plan, const SweepSummary& summary,
                         const std::filesystem::path& folder) {
  constexpr std::size_t kMostRows = 200;
  constexpr std::size_t kLongestValue = 300;
  std::vector<std::string> flags;
  for (const Option& flag : plan.shared) {
    if (flag.value.size() <= kLongestValue) flags.push_back(flag_text(flag));
  }
  std::string text = wrapped_words("", plan.pictures.title + ": " + sweep_scope(plan, summary)) +
                     wrapped("  ", flags) + "\n";
  if (summary.runs > 0) {
    GroupTable table = group_table(plan, summary, kMostRows);
    const RunRecord* const failure = failure_to_show(summary);
    if (failure != nullptr) pad_last_column(table.rows);
    const GroupSummary& best = best_group(summary);
    if (table.best_row) table.rows[*table.best_row].push_back(fmt::format("← {}", best_caption(best)));
    text += aligned(table.rows, plan.variations.size()) + wrapped_words("", table.remarks) + "\n";
    const std::string among = table.best_row ? fmt::format(" of the {} combination", best_caption(best)) : "";
    text += replay_paragraph(plan, "A typical run" + among, best.typical);

    if (failure != nullptr && failure->run != best.typical.run)
      text += replay_paragraph(plan, failure->finding == Finding::stuck ? "A stuck run" : "A run that failed",
                               *failure);
    text += "\n";
  }
  std::vector<TextRow> files{{"Files", folder.string()}};
  if (!summary.shard) files.push_back({"Page", (folder / "index.html").string()});
  return text + aligned(files, 2, "");
}

}  // namespace mlpviz
