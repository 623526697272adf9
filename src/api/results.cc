#include "api/results.h"

#include "base/numbers.h"
#include "data/predict.h"
#include "engine/evaluate.h"
#include "report/layout.h"
#include "store/csv.h"
#include "train/diagnosis.h"

namespace mlpviz {
namespace {

PartSummary summarize_part(const Network& network, const Patterns& patterns, const Coding& coding,
                           std::size_t threads) {
  if (patterns.size() == 0) return {};
  if (coding.task == Task::classify)
    return {patterns.size(), std::nullopt, largest_class_share(patterns.targets)};
  return {patterns.size(), fit_of(outputs_of(network, patterns.inputs, threads), patterns.targets, coding),
          std::nullopt};
}

// The training or the test patterns, as predictions.csv walks through them.
struct PredictedPart {
  std::string_view name;
  const Matrix& targets;
  const std::vector<std::size_t>& rows;
  Matrix outputs;
};

struct PredictedRow {
  const PredictedPart* part;
  std::size_t pattern;

  std::size_t number() const { return part->rows[pattern]; }
};

void add_input_cells(TextRow& row, const Coding& coding, std::span<const float> inputs) {
  for (const Column& column : coding.inputs) {
    const std::span<const float> own = inputs.first(std::max<std::size_t>(1, column.categories.size()));
    const auto hot = static_cast<std::size_t>(std::max_element(own.begin(), own.end()) - own.begin());
    row.push_back(column.categories.empty() ? short_text(column.scaling.to_user(own[0]), 4)
                                            : column.categories[hot]);
    inputs = inputs.subspan(own.size());
  }
}

// Several classes are shown by name; any other output as the number that it is.
TextRow output_cells(const Coding& coding, std::span<const float> values, bool is_target) {
  if (values.size() > 1 && !coding.classes.empty()) {
    const auto best = std::max_element(values.begin(), values.end());
    const std::string& name = coding.classes[static_cast<std::size_t>(best - values.begin())];
    return {is_target ? name : fmt::format("{} ({:.4f})", name, *best)};
  }
  TextRow cells;
  for (std::size_t k = 0; k < values.size(); ++k) {
    const double value = coding.targets[k].scaling.to_user(values[k]);
    cells.push_back(is_target || coding.task == Task::regress ? short_text(value, 4)
                                                              : fmt::format("{:.4f}", value));
  }
  return cells;
}

}  // namespace

RunSummary summarize(const Outcome& outcome, const Settings& settings, const Dataset& dataset) {
  const Network& network = outcome.last.network;
  const std::size_t threads = settings.output.threads;
  return {outcome.status,
          outcome.last.score,
          summarize_part(network, dataset.train, dataset.coding, threads),
          summarize_part(network, dataset.test, dataset.coding, threads),
          network.widths(),
          settings.network.seed,
          diagnose(outcome, dataset, settings.learning)};
}

Figures expectable_figures(const RunSummary& summary) {
  Figures figures = figures_of(summary);
  figures.push_back({"seed", static_cast<double>(summary.seed)});
  figures.push_back({"converged", summary.status == Status::converged ? 1.0 : 0.0});
  return figures;
}

void write_predictions(const std::filesystem::path& file, const Network& network, const Dataset& dataset,
                       const Settings& settings) {
  const OutputSettings& output = settings.output;
  const auto outputs = [&](const Patterns& patterns) {
    return patterns.size() > 0 ? outputs_of(network, patterns.inputs, output.threads) : Matrix();
  };
  const PredictedPart train{"train", dataset.train.targets, dataset.train_rows, outputs(dataset.train)};
  const PredictedPart test{"test", dataset.test.targets, dataset.test_rows, outputs(dataset.test)};
  std::vector<PredictedRow> rows;
  for (const PredictedPart* part : {&train, &test}) {
    for (std::size_t pattern = 0; pattern < part->rows.size(); ++pattern) rows.push_back({part, pattern});
  }
  if (!settings.data.test_data)
    std::ranges::inplace_merge(rows, rows.begin() + std::ssize(train.rows), {}, &PredictedRow::number);

  const std::vector<Column>& targets = dataset.coding.targets;
  CsvFile csv(file, output.csv_dialect);
  csv.row().text("row").text("part");
  for (const std::string kind : {"target", "prediction"}) {
    for (const Column& target : targets)
      csv.row().text(targets.size() == 1 ? kind : kind + "_" + target.name);
  }
  csv.end_row();
  for (const PredictedRow& row : rows) {
    csv.row().count(row.number()).text(row.part->name);
    for (const Matrix* values : {&row.part->targets, &row.part->outputs}) {
      for (const Cell& cell : predicted_cells(dataset.coding, values->row(row.pattern))) csv.row().cell(cell);
    }
    csv.end_row();
  }
  csv.finish();
}

std::string pattern_table(const Network& network, const Dataset& dataset, Loss loss) {
  constexpr std::size_t kMostRows = 16;
  constexpr std::size_t kMostColumns = 24;
  const Coding& coding = dataset.coding;
  const Patterns& patterns = dataset.train;
  const bool given = dataset.truth_table || dataset.source == Source::rows;
  if (!given || patterns.size() > kMostRows ||
      coding.inputs.size() + 2 * coding.targets.size() > kMostColumns)
    return "";

  std::vector<TextRow> rows(1);
  for (const Column& column : coding.inputs) rows[0].push_back(column.name);
  for (const Column& column : coding.targets) rows[0].push_back(column.name);
  for (const Column& column : coding.targets)
    rows[0].push_back(coding.targets.size() == 1 ? "output" : "→" + column.name);
  const Matrix outputs = outputs_of(network, patterns.inputs);
  const std::vector<Metrics> each = evaluate_each(network, patterns, coding, loss);
  for (std::size_t pattern = 0; pattern < patterns.size(); ++pattern) {
    TextRow& row = rows.emplace_back();
    add_input_cells(row, coding, patterns.inputs.row(pattern));
    for (const TextRow& cells : {output_cells(coding, patterns.targets.row(pattern), true),
                                 output_cells(coding, outputs.row(pattern), false)}) {
      row.insert(row.end(), cells.begin(), cells.end());
    }
    if (each[pattern].accuracy == 0.0) row.emplace_back("wrong");
  }
  return aligned(rows, 0);
}

}  // namespace mlpviz
