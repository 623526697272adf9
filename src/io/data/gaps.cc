#include "io/data/gaps.h"

#include <algorithm>

#include "core/base/error.h"
#include "io/data/matching.h"
#include "io/data/profile.h"
#include "io/table/cells.h"

namespace mlpviz {

Rows usable_rows(const Table& table, const ColumnChoice& choice, Gaps gaps, Rows rows, Notes& notes) {
  const auto keep_complete = [&](const std::vector<std::size_t>& columns, std::string_view why) {
    Rows complete = complete_rows(table, columns, rows);
    if (complete.size() == rows.size()) return;
    std::string hint;
    for (std::size_t k = 0; k < columns.size() && hint.empty(); ++k)
      hint = hint_on_missing_word(table.columns[columns[k]]);
    notes.push_back(fmt::format("Left out {} {}{}.", rows_text(table, rows_less(rows, complete)), why, hint));
    rows = std::move(complete);
  };
  keep_complete(choice.targets, "without a target, which only `mlpviz predict` can use");
  if (rows.empty()) refuse("no row has a target");
  if (gaps == Gaps::drop) keep_complete(choice.inputs, "with a missing value; --gaps fill uses every row");
  if (rows.empty())
    refuse("no row has a value in each of the columns in use; give --gaps fill, or fewer --inputs");
  return rows;
}

std::string InputGaps::cause() const {
  return "a missing value" + (unknown.empty() ? "" : " or an unknown category, such as " + unknown);
}

InputGaps find_input_gaps(const Table& table, const ColumnChoice& choice, const Coding& coding,
                          const Rows& rows) {
  InputGaps gaps;
  Rows whole = complete_rows(table, choice.inputs, rows);
  for (std::size_t k = 0; k < choice.inputs.size(); ++k) {
    const TableColumn& column = table.columns[choice.inputs[k]];
    if (column.words.empty() && coding.inputs[k].categories.empty()) continue;
    const Names& categories = coding.inputs[k].categories;
    const Series places = categories.empty() ? column.numbers : category_places(column, categories);
    std::erase_if(whole, [&](std::size_t row) { return std::isnan(places[row]); });
    const auto unknown = std::ranges::find_if(
        rows, [&](std::size_t row) { return std::isnan(places[row]) && column.has_value(row); });
    if (gaps.unknown.empty() && !categories.empty() && unknown != rows.end())
      gaps.unknown =
          fmt::format("{} in column {}", quoted_cell(column.text(*unknown)), quoted_cell(column.name));
  }
  gaps.rows = rows_less(rows, whole);
  return gaps;
}

std::string filling_note(const Table& table, const InputGaps& gaps) {
  return fmt::format("Filled {} with {}; --gaps drop leaves such rows out.", rows_text(table, gaps.rows),
                     gaps.cause());
}

}  // namespace mlpviz
