#include "commands/sweep/sweep_folder.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "commands/sweep/variations.h"
#include "core/base/numbers.h"
#include "io/files/csv.h"
#include "io/files/csv_reader.h"
#include "io/files/json.h"

namespace mlpviz {
namespace {

void add_json_cell(Csv& row, const Json& value) {
  if (value.is_number_unsigned()) {
    row.count(value.get<std::uint64_t>());
  } else if (value.is_number()) {
    row.number(value.get<double>());
  } else {
    row.text(value.is_string() ? value.get<std::string>() : "");
  }
}

Csv& add_varied_names(Csv& row, const SweepPlan& plan) {
  for (const Variation& variation : plan.variations) row.text(variation.name);
  return row;
}

Json varied_cells(const SweepPlan& plan, const GroupSummary& group) {
  const std::vector<std::string> values = plan.values_of(group.combination);
  Json cells = Json::object();
  for (std::size_t k = 0; k < values.size(); ++k) cells[plan.variations[k].name] = varied_json(values[k]);
  return cells;
}

Csv& add_json_cells(Csv& row, const Json& cells) {
  for (const Json& cell : cells) add_json_cell(row, cell);
  return row;
}

// The metrics that some run has.
std::vector<std::size_t> metrics_in_use(const SweepSummary& summary) {
  std::vector<std::size_t> metrics;
  for (std::size_t metric = 0; metric < kMetricNames.size(); ++metric) {
    if (metric <= kMaxError || summary.has_metric(metric)) metrics.push_back(metric);
  }
  return metrics;
}

void write_runs(const SweepPlan& plan, const SweepRuns& runs, const SweepSummary& summary, CsvFile csv) {
  const std::vector<std::size_t> metrics = metrics_in_use(summary);
  const Names statuses = names_of(Status{});
  const Names findings = names_of(Finding{});
  add_varied_names(csv.row(), plan).text("seed").text("status").text("epochs");
  for (const std::size_t metric : metrics) csv.row().text(kMetricNames[metric]);
  csv.row().text("diagnosis");
  csv.end_row();

  std::span<const RunRecord> left = runs.records;
  for (const GroupSummary& group : summary.groups) {
    const Json varied = varied_cells(plan, group);
    for (const RunRecord& record : left.first(group.runs)) {
      Csv& row = add_json_cells(csv.row(), varied).count(plan.seed_of(record.run));
      row.text(statuses[static_cast<std::size_t>(record.status)]).count(record.epochs);
      for (const std::size_t metric : metrics) row.number(record.metrics[metric]);
      row.text(record.finding ? findings[static_cast<std::size_t>(*record.finding)] : "");
      csv.end_row();
    }
    left = left.subspan(group.runs);
  }
  csv.finish();
}

// Without the keys that have no value.
Json group_json(const SweepPlan& plan, const GroupSummary& group) {
  Json object = varied_cells(plan, group);
  for (const Figure& figure : figures_of(group)) {
    if (figure.value) object[figure.name] = *figure.value;
  }
  object["typical_seed"] = plan.seed_of(group.typical.run);
  if (group.worst) object["worst_seed"] = plan.seed_of(group.worst->run);
  if (!group.findings.empty()) object["diagnosis"] = name_of(group.findings.front().first);
  return object;
}

void write_groups(const SweepPlan& plan, const SweepSummary& summary, CsvFile csv) {
  GroupSummary widest;
  widest.epochs.emplace();
  for (const std::size_t metric : metrics_in_use(summary)) widest.metrics[metric].emplace();
  widest.worst.emplace();
  widest.findings.emplace_back();
  const Json columns = group_json(plan, widest);
  for (const auto& column : columns.items()) csv.row().text(column.key());
  csv.end_row();
  for (const GroupSummary& group : summary.groups) {
    const Json object = group_json(plan, group);
    for (const auto& column : columns.items()) add_json_cell(csv.row(), object.value(column.key(), Json()));
    csv.end_row();
  }
  csv.finish();
}

void write_curves(const SweepPlan& plan, const SweepSummary& summary, CsvFile csv) {
  add_varied_names(csv.row(), plan).text("epoch").text("error_q1").text("error_median").text("error_q3");
  csv.end_row();
  for (const GroupSummary& group : summary.groups) {
    const Json varied = varied_cells(plan, group);
    for (const CurvePoint& point : group.curve) {
      Csv& row = add_json_cells(csv.row(), varied).count(point.epoch);
      row.number(point.error.q1).number(point.error.median).number(point.error.q3);
      csv.end_row();
    }
  }
  csv.finish();
}

// Version 1 had only the metrics before the validation error.
Names ledger_header(std::size_t samples, std::size_t metrics = kMetricNames.size()) {
  Names header{"run", "status", "diagnosis", "epochs"};
  header.insert(header.end(), kMetricNames.begin(), kMetricNames.begin() + metrics);
  for (std::size_t sample = 1; sample <= samples; ++sample) header.push_back(fmt::format("curve_{}", sample));
  return header;
}

void write_ledger(const SweepRuns& runs, CsvFile csv) {
  for (const std::string& name : ledger_header(runs.samples)) csv.row().text(name);
  csv.end_row();
  for (std::size_t k = 0; k < runs.records.size(); ++k) {
    const RunRecord& record = runs.records[k];
    Csv& row = csv.row().count(record.run).text(name_of(record.status));
    row.text(record.finding ? name_of(*record.finding) : "").count(record.epochs);
    for (const double metric : record.metrics) row.number(metric);
    for (const double error : runs.errors_of(k)) row.number(error);
    csv.end_row();
  }
  csv.finish();
}

void read_ledger_row(const CsvReader& csv, const Shard& shard, SweepRuns& runs) {
  const Names& cells = csv.row();
  const auto run = to_count(cells[0]);
  const auto record = std::ranges::lower_bound(runs.records, run.value_or(0), {}, &RunRecord::run);
  if (!run || !shard.has(*run) || record == runs.records.end() || record->run != *run)
    refuse("'{}' is not a run of this part of the sweep", cells[0]);
  if (record->status != Status::running) refuse("the run {} comes twice", *run);
  record->status = from_name<Status>(cells[1]);
  if (record->status == Status::diverged) record->finding = Finding::diverging;  // 0.1.0 gave it none
  if (!cells[2].empty()) record->finding = from_name<Finding>(cells[2]);
  const auto epochs = to_count(cells[3]);
  if (!epochs || record->status == Status::running) refuse("the run has no end");
  record->epochs = *epochs;

  std::size_t column = 4;
  const auto next_number = [&] {
    const auto number = csv.number(column);
    if (!number && !cells[column].empty()) refuse("'{}' is not a number", cells[column]);
    ++column;
    return number.value_or(std::nan(""));
  };
  record->metrics.fill(std::nan(""));
  std::ranges::generate(std::span(record->metrics).first(cells.size() - column - runs.samples), next_number);
  std::ranges::generate(runs.errors_of(static_cast<std::size_t>(record - runs.records.begin())), next_number);
}

}  // namespace

void write_sweep_tables(const SweepPlan& plan, const SweepRuns& runs, const SweepSummary& summary,
                        const std::filesystem::path& folder) {
  const CsvDialect dialect = plan.output.csv_dialect;
  write_runs(plan, runs, summary, {folder / "runs.csv", dialect});
  write_groups(plan, summary, {folder / "groups.csv", dialect});
  write_curves(plan, summary, {folder / "curves.csv", dialect});
  write_file(folder / "summary.json", sweep_summary_text(plan, summary));
  if (summary.shard || summary.is_partial()) write_ledger(runs, {folder / kLedger, CsvDialect::standard});
}

std::string sweep_summary_text(const SweepPlan& plan, const SweepSummary& summary,
                               const std::optional<std::filesystem::path>& out) {
  Json document = new_document("sweep-summary");
  document["partial"] = summary.is_partial();
  if (summary.shard) document["shard"] = summary.shard->text();
  document["runs"] = summary.runs;
  document["planned_runs"] = summary.planned_runs;
  Json& groups = document["groups"] = Json::array();
  for (const GroupSummary& group : summary.groups) groups.push_back(group_json(plan, group));
  if (out) document["out"] = out->string();
  return json_text(document);
}

std::size_t read_ledger(const std::filesystem::path& folder, const Shard& shard, SweepRuns& runs) {
  CsvReader csv(folder / kLedger);
  if (csv.header() != ledger_header(runs.samples) &&
      csv.header() != ledger_header(runs.samples, kValidationError))
    refuse("{}: the columns are not this sweep's", csv.place());
  std::size_t count = 0;
  for (; csv.next(); ++count) with_context(csv.place(), [&] { read_ledger_row(csv, shard, runs); });
  return count;
}

}  // namespace mlpviz
