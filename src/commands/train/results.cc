#include "commands/train/results.h"

#include "commands/report/terminal_text.h"
#include "commands/train/advice.h"
#include "core/base/numbers.h"
#include "io/data/questions.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

PartSummary summarize_part(const Matrix& outputs, const Patterns& patterns, const Coding& coding) {
  if (patterns.size() == 0) return {};
  if (coding.task == Task::classify)
    return {patterns.size(), std::nullopt, largest_class_share(patterns.targets)};
  return {patterns.size(), fit_of(outputs, patterns.targets, coding), std::nullopt};
}

void add_input_cells(TextRow& row, const Coding& coding, std::span<const float> inputs) {
  for (const Column& column : coding.inputs) {
    const std::span<const float> own = inputs.first(std::max<std::size_t>(1, column.categories.size()));
    const std::size_t hot = largest_place(own);
    row.push_back(column.categories.empty() ? short_text(column.scaling.to_user_as_typed(own[0]), 4)
                                            : column.categories[hot]);
    inputs = inputs.subspan(own.size());
  }
}

// Several classes are shown by name; any other output as the number that it is.
TextRow output_cells(const Coding& coding, std::span<const float> values, bool is_target) {
  if (values.size() > 1 && !coding.classes.empty()) {
    const std::string name = std::get<std::string>(predicted_cells(coding, values).front());
    return {is_target ? name : fmt::format("{} ({:.4f})", name, std::ranges::max(values))};
  }
  TextRow cells;
  for (std::size_t k = 0; k < values.size(); ++k) {
    const double value = coding.targets[k].scaling.to_user_as_typed(values[k]);
    cells.push_back(is_target || coding.task == Task::regress ? short_text(value, 4)
                                                              : fmt::format("{:.4f}", value));
  }
  return cells;
}

}  // namespace

RunSummary summarize(const Outcome& outcome, const Outputs& outputs, const Settings& settings,
                     const Dataset& dataset) {
  const Network& network = outcome.last.network;
  return {outcome.status,
          outcome.last.score,
          summarize_part(outputs.train, dataset.train, dataset.coding),
          summarize_part(outputs.test, dataset.test, dataset.coding),
          network.widths(),
          settings.network.seed,
          diagnosis_with_advice(outcome, dataset, settings)};
}

Figures expectable_figures(const RunSummary& summary) {
  Figures figures = figures_of(summary);
  figures.push_back({"seed", static_cast<double>(summary.seed)});
  figures.push_back({"converged", summary.status == Status::converged ? 1.0 : 0.0});
  return figures;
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
