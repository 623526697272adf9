#include "io/data/inference.h"

#include <algorithm>

#include "core/base/error.h"
#include "io/data/profile.h"
#include "io/table/cells.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostPossibleClasses = 100;
constexpr std::size_t kMostListed = 8;

bool has_words(const TableColumn& column, const Rows& rows) {
  return !column.words.empty() &&
         std::ranges::any_of(rows, [&](std::size_t row) { return column.has_word(row); });
}

// How many different whole numbers the column has, if they could label at most `most` classes; else 0.
std::size_t count_of_labels(const TableColumn& column, const Rows& rows, std::size_t most) {
  const auto numbers = different_numbers(column, rows, most);
  const bool are_labels =
      numbers && !column.is_date && are_few_classes(numbers->size(), rows.size(), most) &&
      std::ranges::all_of(*numbers, [](double number) { return number == std::floor(number); });
  return are_labels ? numbers->size() : 0;
}

bool holds_classes(const TableColumn& column, const Rows& rows) {
  return has_words(column, rows) || holds_bits(column) ||
         count_of_labels(column, rows, kMostNumberedClasses) > 0;
}

Column coded_column(const TableColumn& column) {
  return {.name = column.name,
          .scaling = {},
          .categories = {},
          .is_date = column.is_date,
          .sentinel = column.sentinel};
}

void check_target_varies(const TableColumn& column, const Rows& rows, bool is_users) {
  const auto differs = [&](std::size_t row) { return column.text(row) != column.text(rows[0]); };
  const bool is_worked_example = rows.size() == 1 && !is_users && !column.has_word(rows[0]);
  if (!is_worked_example && std::ranges::none_of(rows, differs))
    refuse("the target column {} has only one class or value, {}, so there is nothing to learn{}",
           quoted_cell(column.name), quoted_cell(column.text(rows[0])), hint_on_missing_word(column));
}

void infer_single_target(const Table& table, const TableColumn& column, const Rows& rows,
                         std::optional<Task> task, Coding& coding) {
  check_target_varies(column, rows, table.is_users());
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

std::string task_note(const Coding& coding, const TableColumn& first_target, const Rows& rows) {
  const std::string name = quoted_cell(first_target.name);
  if (coding.task == Task::regress) {
    if (coding.targets.size() > 1) return "The targets are quantities (regression).";
    const std::size_t labels = count_of_labels(first_target, rows, kMostPossibleClasses);
    return fmt::format(
        "Column {} is a quantity (regression){}.", name,
        labels > 0 ? fmt::format("; --task classify takes its {} whole numbers as classes", labels) : "");
  }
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
    coding.inputs.push_back(coded_column(column));
    if (column.words.empty()) continue;
    Names& categories = coding.inputs.back().categories = categories_of(column, rows);
    const bool has_gaps = std::ranges::any_of(rows, [&](std::size_t row) { return !column.has_value(row); });
    if (has_gaps && !std::ranges::contains(categories, kGapCategory)) categories.emplace_back(kGapCategory);
    notes.push_back(fmt::format("Column {} is text, and gets an input for each of {}.",
                                quoted_cell(column.name), quoted_cells(categories, kMostListed)));
  }
  if (choice.targets.empty()) {  // an autoencoder's come later
    coding.task = Task::regress;
    return coding;
  }
  for (const std::size_t place : choice.targets) coding.targets.push_back(coded_column(table.columns[place]));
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
  if (!task && table.is_users()) notes.push_back(task_note(coding, first_target, rows));
  return coding;
}

}  // namespace mlpviz
