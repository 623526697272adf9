#include "commands/sweep/results.h"

#include "commands/report/expectations.h"
#include "commands/sweep/charts.h"
#include "commands/sweep/report.h"
#include "commands/sweep/sweep_folder.h"
#include "commands/train/run_folder.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "io/files/files.h"
#include "io/render/text_measure.h"
#include "io/store/saving.h"
#include "mlpviz/picture_files.h"

namespace mlpviz {
namespace {

// A group's figures, and those of its varied settings that are numbers.
Figures group_expectables(const SweepPlan& plan, const GroupSummary& group) {
  Figures figures = figures_of(group);
  const std::vector<std::string> values = plan.values_of(group.combination);
  for (std::size_t k = 0; k < values.size(); ++k)
    figures.push_back({plan.variations[k].name, to_number(values[k])});
  return figures;
}

std::vector<std::string> unmet_in_groups(const SweepPlan& plan, const SweepSummary& summary) {
  constexpr std::size_t kMostComplaints = 20;
  std::vector<std::string> complaints;
  if (plan.output.expect.empty()) return complaints;
  for (const GroupSummary& group : summary.groups) {
    const std::string place =
        plan.variations.empty() ? "" : "with " + printable(plan.label_of(group.combination)) + ", ";
    for (const std::string& unmet : unmet_expectations(plan.output.expect, group_expectables(plan, group)))
      complaints.push_back(place + unmet);
  }
  if (complaints.size() > kMostComplaints) {
    const std::size_t more = complaints.size() - kMostComplaints;
    complaints.resize(kMostComplaints);
    complaints.push_back(fmt::format("and {} more like these", grouped_text(more)));
  }
  return complaints;
}

std::string file_name_of(const SweepChart& chart, Format format) {
  return chart.name + "." + name_of(format);
}

std::vector<std::filesystem::path> chart_files(const SweepPlan& plan) {
  std::vector<std::filesystem::path> files;
  for (const SweepChart& chart : sweep_charts(plan)) {
    for (const Format format : plan.pictures.formats) files.emplace_back(file_name_of(chart, format));
  }
  return files;
}

void write_charts(const SweepPlan& plan, const SweepSummary& summary, const std::filesystem::path& folder) {
  const std::vector<SweepChart> charts = sweep_charts(plan);
  parallel_for(charts.size(), plan.output.threads, [&](std::size_t k) {
    const Picture picture = draw_sweep_chart(charts[k], plan, summary, text_measure());
    for (const Format format : plan.pictures.formats)
      save_picture(picture, folder / file_name_of(charts[k], format));
  });
}

Report sweep_verdict(const SweepPlan& plan, const SweepSummary& summary, const Monitor& monitor) {
  if (summary.shard) {
    if (!plan.output.expect.empty()) monitor.note("--expect is judged when the shards are merged.");
    return {};
  }
  std::vector<std::string> unmet = unmet_in_groups(plan, summary);
  return {.verdict = unmet.empty() ? Verdict::done : Verdict::unmet, .complaints = std::move(unmet)};
}

SweptGroup swept_group(const SweepPlan& plan, const GroupSummary& group) {
  SweptGroup swept;
  const std::vector<std::string> values = plan.values_of(group.combination);
  for (std::size_t k = 0; k < values.size(); ++k) swept.varied[plan.variations[k].name] = values[k];
  for (const Figure& figure : figures_of(group)) {
    if (figure.value) swept.figures[figure.name] = *figure.value;
  }
  return swept;
}

}  // namespace

void check_sweep_expectations(const SweepPlan& plan) {
  check_expectations(plan.output.expect, group_expectables(plan, {}));
}

std::vector<std::string> sweep_file_names(const SweepFile& sweep) {
  std::vector<std::string> names{"sweep.json", "runs.csv", "groups.csv", "curves.csv", "summary.json"};
  names.emplace_back(sweep.shard ? kLedger : "index.html");
  if (!sweep.has_charts()) return names;
  for (const std::filesystem::path& chart : chart_files(sweep.plan)) names.push_back(chart);
  return names;
}

FinishedSweep conclude_sweep(const SweepFile& sweep, const SweepRuns& runs, StagedFolder& folder,
                             const Monitor& monitor) {
  const SweepPlan& plan = sweep.plan;
  const SweepSummary summary = summarize_sweep(plan, runs, sweep.shard);
  std::vector<std::filesystem::path> charts;
  const auto write_description = [&](const std::filesystem::path& into, const std::filesystem::path& home) {
    const SweepFile stored = stored_in(home, sweep);
    write_file(into / "sweep.json", sweep_text(stored));
    if (!sweep.shard) write_file(into / "index.html", sweep_html(stored.plan, summary, charts));
  };
  folder.write_relative(write_description);
  write_sweep_tables(plan, runs, summary, folder.draft());
  const auto draw = [&] {
    require_font();
    write_charts(plan, summary, folder.draft());
    charts = chart_files(plan);
    folder.write_relative(write_description);
  };
  if (sweep.has_charts() && summary.runs > 0) save_before(draw, folder, "The sweep", "", monitor);
  folder.commit(summary.is_partial());

  FinishedSweep finished{folder.path(), {}, {.verdict = Verdict::interrupted}};
  if (!monitor.stop.stop_requested()) finished.report = sweep_verdict(plan, summary, monitor);
  for (const GroupSummary& group : summary.groups) finished.groups.push_back(swept_group(plan, group));
  finished.report.text = sweep_report(with_copies_in(folder.path(), plan), summary, folder.path());
  if (summary.is_partial()) finished.report.text += unfinished_report(folder.path());
  finished.report.json =
      sweep_summary_text(plan, summary, plan.output.out ? std::nullopt : std::optional(folder.path()));
  return finished;
}

}  // namespace mlpviz
