#include "report/sweep_report.h"

#include <cmath>
#include <functional>

#include "base/numbers.h"
#include "report/run_report.h"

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

std::string whole_text(double value) { return grouped_text(static_cast<std::uint64_t>(std::llround(value))); }

std::string findings_text(const GroupSummary& group) {
  std::string text;
  const auto add = [&](std::size_t count, const std::string& what) {
    if (count > 0) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", grouped_text(count), what);
  };
  for (const auto& finding : group.findings) add(finding.second, name_of(finding.first));
  add(static_cast<std::size_t>(std::llround(group.diverged * static_cast<double>(group.runs))), "diverged");
  return text;
}

GroupColumn median_column(std::string heading, std::string_view name) {
  return {std::move(heading), [name](const GroupSummary& group) {
            const std::optional<Quartiles>& metric = group.metrics[metric_named(name)];
            if (!metric) return std::string();
            return name.ends_with("accuracy") ? share_text(metric->median) : short_text(metric->median);
          }};
}

std::vector<GroupColumn> group_columns(const SweepPlan& plan, const SweepSummary& summary) {
  using Group = const GroupSummary&;
  std::vector<GroupColumn> columns;
  if (summary.is_partial() || summary.shard)
    columns.push_back({"runs", [](Group group) { return grouped_text(group.runs); }});
  if (plan.has_stop_rule()) {
    columns.insert(
        columns.end(),
        {{"converged", [](Group group) { return share_text(group.converged); }},
         {"95% interval",
          [](Group group) {
            return share_text(group.converged_interval.low) + "–" + share_text(group.converged_interval.high);
          }},
         {"epochs", [](Group group) { return group.epochs ? whole_text(group.epochs->median) : ""; }},
         {"quartiles", [](Group group) {
            return group.epochs ? whole_text(group.epochs->q1) + "–" + whole_text(group.epochs->q3) : "";
          }}});
  }
  columns.push_back(median_column("error", "error"));
  if (!plan.has_stop_rule()) {
    columns.push_back({"quartiles", [](Group group) {
                         const std::optional<Quartiles>& error = group.metrics.front();
                         return error ? short_text(error->q1) + "–" + short_text(error->q3) : "";
                       }});
    columns.insert(columns.end(), {median_column("accuracy", "accuracy"), median_column("R²", "r2"),
                                   median_column("test error", "test_error")});
  }
  columns.insert(
      columns.end(),
      {median_column("test accuracy", "test_accuracy"),
       median_column("test R²", "test_r2"),
       {"typical", [&plan](Group group) { return std::to_string(plan.seed_of(group.typical.run)); }},
       {"worst",
        [&plan](Group group) { return group.worst ? std::to_string(plan.seed_of(group.worst->run)) : ""; }},
       {"failures", findings_text}});
  const Names over_seeds{"95% interval", "quartiles", "typical", "worst"};
  std::erase_if(columns, [&](const GroupColumn& column) {
    if (plan.seeds.size() == 1 && std::ranges::count(over_seeds, column.heading) > 0) return true;
    return std::ranges::all_of(summary.groups, [&](Group group) { return column.cell(group).empty(); });
  });
  return columns;
}

double median_error(const GroupSummary& group) {
  return group.metrics.front() ? group.metrics.front()->median : HUGE_VAL;
}

// It converges most often, then soonest, then with the least error.
const GroupSummary& best_group(const SweepSummary& summary) {
  return *std::ranges::min_element(summary.groups, {}, [](const GroupSummary& group) {
    return std::tuple(-group.converged, group.epochs ? group.epochs->median : 0, median_error(group));
  });
}

bool is_stuck(const RunRecord& record) {
  return record.status != Status::diverged && record.finding != Finding::improving;
}

// A run that more epochs would not help says more than one that is merely slow.
const RunRecord* worst_run(const SweepSummary& summary) {
  const RunRecord* worst = nullptr;
  const auto badness = [](const RunRecord& record) { return std::tuple(is_stuck(record), record.error()); };
  for (const GroupSummary& group : summary.groups) {
    if (group.worst && (worst == nullptr || badness(*group.worst) > badness(*worst))) worst = &*group.worst;
  }
  return worst;
}

// So that its words are flush left.
void pad_last_column(std::vector<TextRow>& rows) {
  std::size_t width = 0;
  for (const TextRow& row : rows) width = std::max(width, row.back().size());
  for (TextRow& row : rows) row.back().resize(width, ' ');
}

std::string replay_paragraph(const SweepPlan& plan, const std::string& lead, const RunRecord& record) {
  const std::string ending =
      record.status == Status::converged  ? "converges after " + counted(record.epochs, "epoch")
      : record.status == Status::diverged ? "diverges after " + counted(record.epochs, "epoch")
                                          : "ends at error " + short_text(record.error()) +
                                                (record.finding ? ", " + name_of(*record.finding) : "");
  return fmt::format("{} ({}):\n  {}\n", lead, ending, printable(replay_command(plan, record)));
}

}  // namespace

std::string sweep_scope(const SweepPlan& plan, const SweepSummary& summary) {
  std::string scope = counted(plan.run_count(), "run");
  if (plan.combinations.size() > 1) {
    scope += fmt::format(", {} with {} each", counted(plan.combinations.size(), "combination"),
                         counted(plan.seeds.size(), "seed"));
  }
  if (summary.shard) {
    scope += fmt::format(". Shard {}/{} has {} of them", summary.shard->number, summary.shard->count,
                         grouped_text(summary.planned_runs));
  }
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
  for (const GroupSummary& group :
       std::span(summary.groups).first(std::min(most_groups, summary.groups.size()))) {
    TextRow& row = table.rows.emplace_back(plan.values_of(group.combination));
    for (const GroupColumn& column : columns) {
      const std::string cell = column.cell(group);
      row.push_back(cell.empty() ? "-" : cell);
    }
  }
  if (summary.groups.size() > most_groups)
    table.remarks +=
        fmt::format(" {} more rows are in groups.csv.", grouped_text(summary.groups.size() - most_groups));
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
    if (table.rows[0].back() == "failures") pad_last_column(table.rows);
    text += aligned(table.rows, plan.variations.size()) + wrapped_words("", table.remarks) + "\n";
    text += replay_paragraph(
        plan, summary.groups.size() > 1 ? "A typical run of the best combination" : "A typical run",
        best_group(summary).typical);
    if (const RunRecord* worst = worst_run(summary))
      text += replay_paragraph(plan, is_stuck(*worst) ? "A stuck run" : "A run that failed", *worst);
    text += "\n";
  }
  std::vector<TextRow> files{{"Files", folder.string()}};
  if (!summary.shard) files.push_back({"Page", (folder / "index.html").string()});
  return text + aligned(files, 2, "");
}

}  // namespace mlpviz
