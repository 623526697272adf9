#include "io/table/table_copy.h"

#include <algorithm>

#include "core/base/text.h"
#include "io/table/table_file.h"

namespace mlpviz {

std::string copy_of_columns(const Table& table, std::span<const std::size_t> used) {
  const TableFormat& format = table.format;
  const std::string gap = std::ranges::count(format.not_missing, "NA") == 0 ? "NA" : "NaN";
  const auto quoted = [](std::string_view word) { return '"' + replaced(word, "\"", "\"\"") + '"'; };
  const auto cell_text = [&](const TableColumn& column, std::size_t row) {
    if (!column.has_number(row)) return column.has_word(row) ? quoted(column.text(row)) : gap;
    std::string number = column.text(row);
    std::ranges::replace(number, '.', *format.decimal);
    return format.decimal == format.separator ? quoted(number) : number;
  };
  std::vector<bool> is_used(table.columns.size());
  for (const std::size_t place : used) is_used[place] = true;

  std::string text(format.skip_lines.value_or(0), '\n');
  const auto add_line = [&](const auto& cell_at) {
    for (std::size_t place = 0; place < table.columns.size(); ++place)
      (text += cell_at(place)) += *format.separator;
    text.back() = '\n';
  };
  if (format.header == true) add_line([&](std::size_t place) { return quoted(table.columns[place].name); });
  for (std::size_t row = 0; row < table.rows; ++row)
    add_line([&](std::size_t place) { return is_used[place] ? cell_text(table.columns[place], row) : gap; });
  return encoded(std::move(text), format);
}

}  // namespace mlpviz
