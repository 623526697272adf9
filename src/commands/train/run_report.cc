#include "commands/train/run_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands/report/terminal_text.h"
#include "commands/settings/setting.h"
#include "core/base/numbers.h"
#include "io/data/questions.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

std::string task_sentence(const Dataset& dataset, const RunSummary& summary) {
  const Coding& coding = dataset.coding;
  const std::string task = coding.task == Task::regress ? "regression"
                           : coding.classes.empty()     ? "classification"
                                                        : fmt::format("{} classes", coding.classes.size());
  Names parts{counted(summary.train.patterns, "pattern")};
  if (summary.validation.patterns > 0)
    parts.push_back(grouped_text(summary.validation.patterns) + " to validate on");
  if (summary.test.patterns > 0) parts.push_back(grouped_text(summary.test.patterns) + " to test on");
  return fmt::format("a {} network, {}, {}", fmt::join(summary.layers, "-"), task, listed(parts, "and"));
}

std::string goal_text(const StopRule& rule) {
  return fmt::format("{} {} {}", name_of(rule.figure),
                     rule.figure == StopRule::Figure::accuracy ? "at least" : "at most",
                     exact_text(rule.bound));
}

std::string ending_sentence(const RunSummary& summary, const Learning& learning) {
  const std::string epochs = counted(summary.epochs, "epoch");
  if (summary.status == Status::stopped_early)
    return fmt::format("Stopped early after {}: the last {} brought no lower validation error.", epochs,
                       grouped_text(learning.patience));
  if (summary.status == Status::converged)
    return fmt::format("Converged after {}: {}.", epochs, goal_text(learning.stop));
  if (summary.status == Status::running) return fmt::format("Trained for {} so far.", epochs);
  if (summary.status == Status::interrupted) return fmt::format("Interrupted after {}.", epochs);
  if (summary.status == Status::diverged)
    return fmt::format("Diverged after {}.{}", epochs,
                       summary.best_epoch ? "" : " These are the last finite figures.");
  if (learning.epochs == 0) return "Evaluated, without training.";
  if (learning.stop.figure == StopRule::Figure::none)
    return fmt::format("{} the limit of {}.", summary.diagnosis ? "Failed, after training to" : "Trained to",
                       epochs);
  return fmt::format("Did not converge: the limit of {} came before {}.", epochs, goal_text(learning.stop));
}

std::string keeping_sentence(const RunSummary& summary) {
  if (!summary.best_epoch || summary.epochs == 0) return "";
  const std::string_view kept = summary.score.epoch == summary.best_epoch
                                    ? "Its weights are kept, and these are their figures"
                                    : "The last weights are kept";
  return fmt::format("Epoch {} had the lowest validation error. {}.\n", grouped_text(*summary.best_epoch),
                     kept);
}

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

// The header and the row of one part's figures.
std::pair<TextRow, TextRow> figure_rows(const std::string& name, const Metrics& metrics,
                                        const PartSummary& part, bool has_uneven_classes) {
  std::pair<TextRow, TextRow> rows{{""}, {name}};
  const auto add = [&](std::string heading, std::string value) {
    rows.first.push_back(std::move(heading));
    rows.second.push_back(std::move(value));
  };
  add("error", short_text(metrics.error, 4));
  add("sse", short_text(metrics.sse, 4));
  add("max error", short_text(metrics.max_error, 4));
  if (metrics.accuracy) add("accuracy", percent(*metrics.accuracy));
  if (const auto balanced = part.balanced_accuracy(); balanced && has_uneven_classes)
    add("balanced", percent(*balanced));
  if (part.largest_class) add("largest class", percent(*part.largest_class));
  if (part.fit) add("R²", part.fit->r2 ? short_text(*part.fit->r2, 4) : "-");
  if (part.fit) add("rmse", short_text(part.fit->rmse, 4));
  return rows;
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

// Empty unless the patterns are few and were given.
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
      row.append_range(cells);
    }
    if (each[pattern].accuracy == 0.0) row.emplace_back("wrong");
  }
  return aligned(rows, 0);
}

}  // namespace

std::string run_report(const Settings& settings, const Dataset& dataset, const Network& network,
                       const RunSummary& summary) {
  constexpr std::size_t kLongestValue = 300;
  std::string text =
      fmt::format("{}: {}\n", printable(settings.pictures.title), task_sentence(dataset, summary));
  for (const Group group : {Group::data, Group::network, Group::learning}) {
    std::vector<std::string> pieces;
    for (const Option& flag : settings_as_flags(settings, dataset, group)) {
      pieces.push_back(flag.value.size() > kLongestValue ? fmt::format("--{} (see run.json)", flag.name)
                                                         : flag_text(flag));
    }
    if (!pieces.empty()) text += wrapped(fmt::format("  {:<10}", name_of(group)), pieces);
  }
  if (!settings.reason_for_defaults.empty())
    text += wrapped_words("  Defaults  ", settings.reason_for_defaults);
  const std::string patterns = pattern_table(network, dataset, settings.learning.loss);
  return text + "\n" + outcome_report(summary, settings.learning) + (patterns.empty() ? "" : "\n" + patterns);
}

std::string outcome_report(const RunSummary& summary, const Learning& learning) {
  const std::vector<Recall>& recalls = summary.train.recalls;
  const bool uneven = !recalls.empty() && std::ranges::max(recalls, {}, &Recall::patterns).patterns >
                                              3 * std::ranges::min(recalls, {}, &Recall::patterns).patterns;
  const auto train = figure_rows("train", summary.score.train, summary.train, uneven);
  std::vector<TextRow> rows{train.first, train.second};
  if (summary.score.validation)
    rows.push_back(figure_rows("validation", *summary.score.validation, summary.validation, uneven).second);
  if (summary.score.test)
    rows.push_back(figure_rows("test", *summary.score.test, summary.test, uneven).second);
  // The advice after an overflow is a complaint of its own.
  const bool advises = summary.diagnosis && summary.status != Status::diverged;
  const std::string diagnosis = advises ? wrapped_words("", printable(summary.diagnosis->sentence)) : "";
  return ending_sentence(summary, learning) + "\n" + keeping_sentence(summary) + diagnosis +
         aligned(rows, 1) + (summary.note.empty() ? "" : wrapped_words("", printable(summary.note)));
}

std::string divergence_advice(const RunSummary& summary) {
  return fmt::format("training diverged in epoch {}, and the files hold epoch {}. {}", summary.epochs + 1,
                     summary.score.epoch, summary.diagnosis.value().sentence);
}

}  // namespace mlpviz
