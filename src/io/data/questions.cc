#include "io/data/questions.h"

#include <algorithm>
#include <numeric>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "io/data/cell_meanings.h"
#include "io/data/encode.h"
#include "io/data/gaps.h"
#include "io/data/images.h"
#include "io/data/matching.h"
#include "io/files/files.h"
#include "io/table/cells.h"
#include "io/table/dates.h"
#include "io/table/records.h"
#include "io/table/table.h"
#include "io/table/table_file.h"

namespace mlpviz {
namespace {

std::vector<std::string> input_names(const Coding& coding) {
  std::vector<std::string> names = column_names(coding);
  names.resize(coding.inputs.size());
  return names;
}

Cell cell_at(const TableColumn& column, std::size_t row) {
  return column.has_number(row) && !column.is_date ? Cell(column.numbers[row]) : Cell(column.text(row));
}

Questions questions_in_table(const Coding& coding, Table& table, const ColumnChoice& choice,
                             std::size_t threads) {
  read_as_trained(table, choice, coding);
  Questions questions{input_names(coding),
                      std::vector<std::vector<Cell>>(table.rows),
                      std::vector<bool>(table.rows, true),
                      {},
                      {}};
  for (std::size_t row = 0; row < table.rows; ++row) {
    questions.rows[row].reserve(choice.inputs.size());
    for (const std::size_t place : choice.inputs)
      questions.rows[row].push_back(cell_at(table.columns[place], row));
  }
  const Rows rows = all_rows(table.rows);
  InputGaps gaps = find_input_gaps(table, choice, coding, rows);
  ColumnValues values = take_values(table, choice, coding, rows);
  values.features = features_of(coding, values.inputs);
  questions.inputs = encode_inputs(coding, values, rows, threads);

  const auto pass_over = [&](const Rows& some, const std::string& why) {
    for (const std::size_t row : some) {
      questions.answerable[row] = false;
      std::ranges::fill(questions.inputs.row(row), 0.0F);
    }
    if (!some.empty())
      questions.notes.push_back(fmt::format("No answer for {} with {}.", rows_text(table, some), why));
  };
  if (coding.gaps == Gaps::drop) {
    pass_over(gaps.rows, gaps.cause() + (can_fill_gaps(coding) ? "; --gaps fill answers every row" : ""));
    gaps.rows.clear();
  }
  Rows overflowing = rows;
  std::erase_if(overflowing, [&](std::size_t row) { return all_finite(questions.inputs.row(row)); });
  pass_over(overflowing, "an input or a feature that is too large or has no value");
  gaps.rows = rows_less(gaps.rows, overflowing);
  if (!gaps.rows.empty()) questions.notes.push_back(filling_note(table, gaps));
  return questions;
}

// "25,70", or with decimal commas "2,5;7".
std::vector<std::string> typed_cells(std::string_view text, const Coding& coding) {
  std::size_t count = 0;
  for (const char separator : {',', ';', ' '}) {
    RecordReader reader(text, separator);
    if (!reader.next() || (separator == ',' && text.contains(';'))) continue;
    if (reader.cells().size() == coding.inputs.size() && (separator == ',' || reader.cells().size() > 1))
      return {reader.cells().begin(), reader.cells().end()};
    count = std::max(count, reader.cells().size());
  }
  std::vector<std::string> names = input_names(coding);
  if (names.size() > 20) names = {names.front() + " to " + names.back()};
  refuse("{} has {} value{}, but the network needs {}: {}", quoted_cell(text), count, count == 1 ? "" : "s",
         coding.inputs.size(), listed(names, "and"));
}

std::optional<double> typed_number(std::string_view cell) {
  const auto with_point = number_in(cell, '.');
  const auto with_comma = number_in(cell, ',');
  if (with_point && with_comma && cell.contains(','))
    refuse("the comma in {} could mark decimals or thousands; write a point, or no mark", quoted_cell(cell));
  return with_point ? with_point : with_comma;
}

bool is_typed_gap(const std::string& cell, const Names& missing) {
  const auto number = typed_number(cell);
  return means_missing(cell, missing) || (number && names_number(missing, *number));
}

// As it would be printed: 1.1, but not 1.10.
bool is_plain_number(const std::string& cell) {
  const auto number = to_number(cell);
  return number && exact_text(*number) == cell;
}

void set_typed_cell(TableColumn& column, std::size_t row, const std::string& cell, const Column& input,
                    const Names& missing) {
  check_utf8(cell);
  // A category may look like a gap or a number.
  const bool is_category = std::ranges::contains(input.categories, cell);
  if (!is_category && is_typed_gap(cell, missing)) return;
  if (input.is_date) {
    const auto days = days_in(cell);
    if (!days) refuse("{} is not {}", quoted_cell(cell), kLikeADate);
    column.numbers[row] = *days;
  } else if (is_category && !is_plain_number(cell)) {
    column.set_word(row, cell);
  } else if (const auto number = typed_number(cell)) {
    column.numbers[row] = *number;
  } else if (input.categories.empty()) {
    refuse("{} is not a number", quoted_cell(cell));
  } else {
    column.set_word(row, tidied(cell));
  }
}

// The cells at `place` in each row. Refuses an unknown category, as a likely slip.
TableColumn typed_column(std::span<const Names> rows, std::size_t place, const Column& input,
                         const Names& missing) {
  TableColumn column{input.name, Series(rows.size(), kNoNumber), {}, {}};
  column.is_date = input.is_date;
  for (std::size_t row = 0; row < rows.size(); ++row)
    set_typed_cell(column, row, rows[row][place], input, missing);
  if (input.categories.empty()) return column;
  const Series places = category_places(column, input.categories);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!std::isnan(places[row]) || !column.has_value(row)) continue;
    const std::string& cell = rows[row][place];
    refuse("{} is not {}.{}", quoted_cell(cell), listed(input.categories, "or"),
           suggestion(cell, input.categories));
  }
  return column;
}

Questions questions_in_images(const Coding& coding, const std::filesystem::path& folder,
                              std::size_t threads) {
  Checksum ignored;
  const LabelledImages set = read_test_images(folder, ignored);
  Questions questions{{"image"},
                      {},
                      std::vector<bool>(set.size(), true),
                      image_inputs(coding, set, all_rows(set.size()), threads),
                      {}};
  for (std::size_t image = 1; image <= set.size(); ++image)
    questions.rows.push_back({static_cast<double>(image)});
  return questions;
}

double with_float_digits(double value) {
  return to_number(exact_text(static_cast<float>(value))).value_or(value);
}

// Scaling back adds digits that mean nothing: a float output is good to about 1e-7 of the spread.
double in_user_units(float output, const Scaling& scaling) {
  const double value = scaling.to_user(output);
  if (scaling == Scaling{} || !std::isfinite(value)) return with_float_digits(value);
  const double precision = scaling.spread * std::max(1.0F, std::abs(output)) * 1e-6;
  const double digits = std::ceil(std::log10(std::abs(value))) - std::ceil(std::log10(precision));
  if (std::abs(value) < precision) return 0;
  return to_number(fmt::format("{:.{}g}", value, static_cast<int>(std::clamp(digits, 1.0, 17.0))))
      .value_or(value);
}

}  // namespace

Questions questions_typed(const Coding& coding, std::span<const std::string> inputs) {
  std::vector<Names> rows;
  for (const std::string& text : inputs) rows.push_back(typed_cells(text, coding));
  return questions_in_cells(coding, rows);
}

Questions questions_in_cells(const Coding& coding, std::span<const Names> inputs) {
  Table table;
  table.rows = inputs.size();
  for (const Column& input : coding.inputs) {
    table.columns.push_back(with_context(input.name, [&] {
      return typed_column(inputs, table.columns.size(), input, coding.format.missing);
    }));
  }
  Questions questions = questions_in_table(coding, table, {all_rows(coding.inputs.size()), {}}, 1);
  if (std::ranges::contains(questions.answerable, false)) refuse("{}", questions.notes.front());
  return questions;
}

Questions questions_in_file(const Coding& coding, const std::filesystem::path& path,
                            const TableFormat& format, std::size_t threads) {
  if (is_image_folder(path)) return questions_in_images(coding, path, threads);
  Table table = parse_table_of(path, read_file(path, kMostDataBytes), format, coding, threads);
  return with_context(table.label, [&] {
    const ColumnChoice choice = match_columns(table, coding, false, table.notes);
    Questions questions = questions_in_table(coding, table, choice, threads);
    questions.notes.insert(questions.notes.begin(), table.notes.begin(), table.notes.end());
    return questions;
  });
}

std::vector<std::string> answer_columns(const Coding& coding) {
  std::vector<std::string> names;
  names.reserve(coding.targets.size());
  for (const Column& target : coding.targets)
    names.push_back((coding.autoencodes ? "reconstructed_" : "") + target.name);
  if (coding.classes.size() == 2 && !gives_probabilities(coding)) return {names[0], "output"};
  for (const std::string& name : coding.classes)
    names.push_back((gives_probabilities(coding) ? "p_" : "output_") + name);
  return names;
}

std::vector<Cell> predicted_cells(const Coding& coding, std::span<const float> outputs) {
  std::vector<Cell> cells;
  if (coding.classes.empty()) {
    for (std::size_t k = 0; k < outputs.size(); ++k) {
      const double value = in_user_units(outputs[k], coding.targets[k].scaling);
      cells.push_back(coding.targets[k].is_date ? Cell(date_text(to_the_second(value))) : Cell(value));
    }
    return cells;
  }
  cells.emplace_back(coding.classes[class_of(coding, outputs)]);
  return cells;
}

std::vector<Cell> answer_cells(const Coding& coding, std::span<const float> outputs) {
  std::vector<Cell> cells = predicted_cells(coding, outputs);
  if (coding.classes.empty()) return cells;
  if (coding.classes.size() == 2 && !gives_probabilities(coding))
    return {cells[0], with_float_digits(outputs.back())};
  if (outputs.size() == 1) cells.emplace_back(with_float_digits(1 - outputs[0]));
  for (const float output : outputs) cells.emplace_back(with_float_digits(output));
  return cells;
}

}  // namespace mlpviz
