#include "io/table/table_body.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "io/table/cells.h"
#include "io/table/dates.h"
#include "io/table/records.h"

namespace mlpviz {
namespace {

constexpr std::size_t kStretchBytes = 1 << 21;

// Whole lines that one thread reads. Numbers go straight into the table; words are numbered afterwards.
struct Stretch {
  std::string_view text;
  std::size_t line_count = 0;
  std::size_t first_line = 0;
  std::size_t first_row = 0;
  std::size_t most_rows = 0;
  std::size_t rows = 0;
  std::vector<TableColumn> columns;  // with all but the numbers
  std::vector<std::size_t> comment_lines;
  std::vector<std::size_t> empty_rows;
  std::vector<std::size_t> marked_lines;  // rows that begin as a comment would
  std::optional<std::string> fault;
  bool ends_in_quote = false;
};

std::vector<Stretch> cut_into_stretches(const TableLayout& layout, std::size_t bytes, std::size_t threads) {
  std::vector<Stretch> stretches;
  for (std::string_view rest = layout.body; !rest.empty(); rest.remove_prefix(stretches.back().text.size()))
    stretches.emplace_back().text = rest.substr(0, std::min(rest.find('\n', bytes), rest.size()) + 1);
  parallel_for(stretches.size(), threads, [&](std::size_t k) {
    Stretch& stretch = stretches[k];
    for (std::size_t at = 0; at < stretch.text.size(); ++stretch.line_count)
      at = std::min(stretch.text.find('\n', at), stretch.text.size()) + 1;
    stretch.most_rows = std::min(stretch.line_count, stretch.text.size() / layout.names.size() + 1);
  });
  stretches.front().first_line = layout.first_line;
  for (std::size_t k = 1; k < stretches.size(); ++k) {
    stretches[k].first_line = stretches[k - 1].first_line + stretches[k - 1].line_count;
    stretches[k].first_row = stretches[k - 1].first_row + stretches[k - 1].most_rows;
  }
  return stretches;
}

void check_record(const RecordReader& reader, std::size_t width) {
  if (reader.flaw() == RecordReader::Flaw::open_quote)
    refuse("line {}: a quote is never closed", reader.line());
  if (reader.flaw() == RecordReader::Flaw::stray_quote)
    refuse("line {}: the quotes do not pair up; a quote inside a quoted cell is written twice",
           reader.line());
  if (!has_width(reader.cells(), width))
    refuse(
        "line {} has {} cell{}, but the table has {} columns; mend the line, or name the separator with "
        "--separator",
        reader.line(), reader.cells().size(), reader.cells().size() == 1 ? "" : "s", width);
}

void read_word(std::string_view cell, std::size_t line, std::size_t place, Stretch& stretch) {
  TableColumn& own = stretch.columns[place];
  const std::uint32_t known = own.vocabulary.size();
  own.words.resize(stretch.most_rows);
  own.words[stretch.rows] = own.vocabulary.number_of(cell);
  if (own.vocabulary.size() > known)
    with_context(fmt::format("line {}, column {}", line, place + 1), [&] { check_utf8(cell); });
}

// Now, since the vocabulary of a long column forgets words.
void read_date(std::string_view cell, std::size_t place, Stretch& stretch) {
  const auto days = days_in(cell);
  if (!days) return;
  stretch.columns[place].days.resize(stretch.most_rows, kNoNumber);
  stretch.columns[place].days[stretch.rows] = *days;
}

void read_stretch(const TableLayout& layout, Stretch& stretch, Table& table) {
  const std::size_t width = table.columns.size();
  const char decimal = *layout.format.decimal;
  const std::vector<double> missing_numbers = numbers_among(layout.format.missing, decimal);
  stretch.columns.resize(width);
  RecordReader reader(stretch.text, *layout.format.separator, layout.comments, stretch.first_line);
  for (; reader.next(); ++stretch.rows) {
    stretch.ends_in_quote = reader.flaw() == RecordReader::Flaw::open_quote;
    check_record(reader, width);
    const std::size_t row = stretch.first_row + stretch.rows;
    table.lines[row] = static_cast<std::uint32_t>(reader.line());
    if (reader.is_marked()) stretch.marked_lines.push_back(reader.line());
    for (std::size_t k = 0; k < width; ++k) {
      const std::string_view cell = reader.cells()[k];
      TableColumn& own = stretch.columns[k];
      if (table.columns[k].is_nominal) {
        if (cell != "?" && !std::ranges::contains(layout.format.missing, cell))
          read_word(cell, reader.line(), k, stretch);
        continue;
      }
      double number = plain_number_in(cell, decimal);
      if (std::isnan(number)) {
        number = number_in(cell, decimal).value_or(kNoNumber);
        const std::string_view sign = std::isnan(number) ? "" : unit_sign_in(cell);
        if (!sign.empty()) ++own.unit_signs[sign];
      }
      if (!std::isnan(number)) {
        if (missing_numbers.empty() || !std::ranges::contains(missing_numbers, number))
          table.columns[k].numbers[row] = number;
      } else if (means_missing(cell, layout.format.missing) &&
                 !std::ranges::contains(layout.format.not_missing, cell)) {
        if (own.missing_word.empty()) own.missing_word = cell;
      } else {
        read_word(cell, reader.line(), k, stretch);
        read_date(cell, k, stretch);
      }
    }
  }
  stretch.comment_lines = reader.comment_lines();
  stretch.empty_rows = reader.empty_rows();
}

// Moves the stretches' rows together where empty lines and comments left room between them.
template <class Value>
void close_gaps(const std::vector<Stretch>& stretches, std::vector<Value>& values) {
  Value* end = values.data();
  for (const Stretch& stretch : stretches) {
    const Value* const first = values.data() + stretch.first_row;
    if (first != end) std::copy(first, first + stretch.rows, end);
    end += stretch.rows;
  }
  values.resize(static_cast<std::size_t>(end - values.data()));
}

void gather_column(const std::vector<Stretch>& stretches, std::size_t index, TableColumn& column) {
  close_gaps(stretches, column.numbers);
  std::size_t first_row = 0;
  for (const Stretch& stretch : stretches) {
    const TableColumn& own = stretch.columns[index];
    if (!own.words.empty()) {
      std::vector<std::uint32_t> shared{0};
      for (const std::string& word : own.vocabulary.words())
        shared.push_back(column.vocabulary.number_of(tidied(word)));
      column.words.resize(column.numbers.size());
      for (std::size_t row = 0; row < stretch.rows; ++row)
        column.words[first_row + row] = shared[own.words[row]];
    }
    if (!own.days.empty()) {
      column.days.resize(column.numbers.size(), kNoNumber);
      std::copy_n(own.days.data(), stretch.rows, column.days.data() + first_row);
    }
    first_row += stretch.rows;
    if (column.missing_word.empty()) column.missing_word = own.missing_word;
    for (const auto& uses : own.unit_signs) column.unit_signs[uses.first] += uses.second;
  }
}

void note_odd_lines(const std::vector<Stretch>& stretches, Table& table) {
  const auto note = [&](std::vector<std::size_t> Stretch::* kind, fmt::format_string<std::string> sentence) {
    std::vector<std::size_t> lines;
    for (const Stretch& stretch : stretches)
      lines.insert(lines.end(), (stretch.*kind).begin(), (stretch.*kind).end());
    if (!lines.empty()) table.notes.push_back(fmt::format(sentence, numbered_text("line", lines)));
  };
  note(&Stretch::empty_rows, "Passed over the empty cells of {}; NA in one of them makes it a row.");
  if (table.format.comments) return;
  note(&Stretch::comment_lines, "Passed over the comment in {}; --no-comments reads every line as a row.");
  note(&Stretch::marked_lines, "Took the # or // in {} as text; --comments passes such lines over.");
}

Table read_in_stretches(const TableLayout& layout, std::size_t stretch_bytes, std::size_t threads) {
  std::vector<Stretch> stretches = cut_into_stretches(layout, stretch_bytes, threads);
  if (stretches.size() == 1) threads = 1;
  const std::size_t most_rows = stretches.back().first_row + stretches.back().most_rows;
  check_cell_count(most_rows, layout.names.size());
  Table table{.format = layout.format, .notes = layout.notes};
  table.columns.resize(layout.names.size());
  table.lines.resize(most_rows);
  parallel_for(table.columns.size(), threads, [&](std::size_t k) {
    table.columns[k].name = layout.names[k];
    table.columns[k].is_nominal = !layout.is_nominal.empty() && layout.is_nominal[k];
    table.columns[k].numbers.assign(most_rows, kNoNumber);
  });
  parallel_for(stretches.size(), threads, [&](std::size_t k) {
    try {
      read_stretch(layout, stretches[k], table);
    } catch (const InputError& error) {
      stretches[k].fault = error.what();
    }
  });
  for (const Stretch& stretch : stretches) {
    if (stretch.ends_in_quote &&
        &stretch != &stretches.back()) {  // a cut fell inside a cell of several lines
      table = {};
      return read_in_stretches(layout, layout.body.size(), 1);
    }
    if (stretch.fault) refuse("{}", *stretch.fault);
  }
  close_gaps(stretches, table.lines);
  table.rows = table.lines.size();
  parallel_for(table.columns.size(), threads, [&](std::size_t k) {
    gather_column(stretches, k, table.columns[k]);
    table.columns[k].keep_gaps_among_numbers();
  });
  note_odd_lines(stretches, table);
  return table;
}

}  // namespace

Table read_body(const TableLayout& layout, std::size_t threads) {
  return read_in_stretches(layout, kStretchBytes, threads);
}

}  // namespace mlpviz
