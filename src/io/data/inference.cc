#include "io/data/inference.h"

#include <algorithm>

#include "core/base/error.h"
#include "io/data/profile.h"
#include "io/table/cells.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostNumberedClasses = 12;
constexpr std::size_t kMostListed = 8;

bool has_words(const TableColumn& column, const Rows& rows) {
  return !column.words.empty() &&
         std::ranges::any_of(rows, [&](std::size_t row) { return column.has_word(row); });
}

bool holds_classes(const TableColumn& column, const Rows& rows) {
  if (has_words(column, rows) || holds_bits(column)) return true;
  const auto numbers = different_numbers(column, rows, kMostNumberedClasses);
  return numbers && numbers->size() * 2 <= rows.size() &&
         std::ranges::all_of(*numbers, [](double number) { return number == std::floor(number); });
}

void check_target_varies(const TableColumn& column, const Rows& rows, bool is_file) {
  const auto differs = [&](std::size_t row) { return column.text(row) != column.text(rows[0]); };
  const bool is_worked_example = rows.size() == 1 && !is_file && !column.has_word(rows[0]);
  if (!is_worked_example && std::ranges::none_of(rows, differs))
    refuse("the target column {} has only one class or value, {}, so there is nothing to learn{}",
           quoted_cell(column.name), quoted_cell(column.text(rows[0])), hint_on_missing_word(column));
}

void infer_single_target(const Table& table, const TableColumn& column, const Rows& rows,
                         std::optional<Task> task, Coding& coding) {
  check_target_varies(column, rows, table.is_file());
  coding.task = task.value_or(holds_classes(column, rows) ? Task::classify : Task::regress);
  if (coding.task == Task::regress) return;
  coding.classes = holds_bits(column) ? std::vector<std::string>{"0", "1"} : categories_of(column, rows);
  if (coding.classes.size() < 2) refuse("the target column {} has only one class", quoted_cell(column.name));
  if (!task && coding.classes.size() > kMostNumberedClasses && coding.classes.size() * 4 > rows.size() * 3)
    refuse(
        "the target column {} holds text that hardly repeats ({}); name another with --target, or insist "
        "with --task classify",
        quoted_cell(column.name), quoted_cells(coding.classes, kMostListed));
}

void infer_several_targets(const Table& table, const ColumnChoice& choice, std::optional<Task> task,
                           Coding& coding) {
  const auto other = std::ranges::find_if_not(
      choice.targets, [&](std::size_t place) { return holds_bits(table.columns[place]); });
  coding.task = task.value_or(other == choice.targets.end() ? Task::classify : Task::regress);
  if (coding.task == Task::classify && other != choice.targets.end())
    refuse("to classify with several targets, each must hold only 0 and 1, and {} does not",
           quoted_cell(table.columns[*other].name));
}

std::string task_note(const Coding& coding, const TableColumn& first_target) {
  const std::string name = quoted_cell(first_target.name);
  if (coding.task == Task::regress)
    return coding.targets.size() > 1 ? "The targets are quantities (regression)."
                                     : fmt::format("Column {} is a quantity (regression).", name);
  if (coding.classes.empty()) return "Each target is a yes or no of its own.";
  const bool could_be_quantity = first_target.words.empty() && coding.classes.size() > 2;
  return fmt::format("Column {} has {} classes: {}{}.", name, coding.classes.size(),
                     quoted_cells(coding.classes, kMostListed),
                     could_be_quantity ? "; --task regress takes it as a quantity" : "");
}

}  // namespace

Coding infer_coding(const Table& table, const ColumnChoice& choice, const Rows& rows,
                    std::optional<Task> task, Notes& notes) {
  Coding coding;
  for (const std::size_t place : choice.inputs) {
    const TableColumn& column = table.columns[place];
    coding.inputs.push_back({column.name, {}, {}});
    if (column.words.empty()) continue;
    Names& categories = coding.inputs.back().categories = categories_of(column, rows);
    const bool has_gaps = std::ranges::any_of(rows, [&](std::size_t row) { return !column.has_value(row); });
    if (has_gaps && std::ranges::count(categories, kGapCategory) == 0) categories.emplace_back(kGapCategory);
    notes.push_back(fmt::format("Column {} is text, and gets an input for each of {}.",
                                quoted_cell(column.name), quoted_cells(categories, kMostListed)));
  }
  if (choice.targets.empty()) {  // an autoencoder's come later
    coding.task = Task::regress;
    return coding;
  }
  for (const std::size_t place : choice.targets)
    coding.targets.push_back({table.columns[place].name, {}, {}});
  const TableColumn& first_target = table.columns[choice.targets.front()];
  if (choice.targets.size() == 1) {
    infer_single_target(table, first_target, rows, task, coding);
  } else {
    infer_several_targets(table, choice, task, coding);
  }
  for (const std::size_t place : choice.targets) {
    if (coding.task == Task::regress && !table.columns[place].words.empty() &&
        profile_of(table.columns[place]).numbers == 0)
      refuse("the target column {} holds text, so it must be the only target, and the task classify",
             quoted_cell(table.columns[place].name));
  }
  if (!task && table.is_file()) notes.push_back(task_note(coding, first_target));
  return coding;
}

}  // namespace mlpviz
