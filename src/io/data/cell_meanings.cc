#include "io/data/cell_meanings.h"

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "io/data/profile.h"
#include "io/table/cells.h"

namespace mlpviz {
namespace {

constexpr double kLeastSentinel = 99;  // in size

bool is_date_cell(const TableColumn& column, std::size_t row) {
  return !column.days.empty() && !std::isnan(column.days[row]);
}

// What is no date becomes a word, also a number: 2020 is not that many days.
void turn_into_days(TableColumn& column) {
  bool has_strays = false;
  for (std::size_t row = 0; row < column.numbers.size(); ++row) {
    if (is_date_cell(column, row)) {
      column.numbers[row] = column.days[row];
      column.words[row] = 0;
    } else if (!means_missing(column.text(row))) {
      column.set_word(row, column.text(row));
      has_strays = true;
    }
  }
  if (!has_strays) column.clear_words();
  column.days = {};
  column.is_date = true;
}

bool is_all_nines(double number) {
  const std::string text = exact_text(number);
  return std::abs(number) > kLeastSentinel && text.find_first_not_of("-.9") == text.npos;
}

// The highest number times `sign`, if it is all nines and ten times as far out as the others, which vary.
std::optional<double> outlying_nines(const TableColumn& column, double sign) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  double highest = -kInfinity;
  for (const double number : column.numbers) highest = std::max(highest, sign * number);
  if (highest <= 0 || !is_all_nines(highest)) return std::nullopt;
  double second = -kInfinity;
  double lowest = kInfinity;
  for (const double number : column.numbers) {
    const double value = sign * number;
    if (value > second && value < highest) second = value;
    if (value < lowest) lowest = value;
  }
  return second > lowest && second <= highest / 10 ? std::optional(sign * highest) : std::nullopt;
}

bool clear_sentinel(TableColumn& column, double sentinel, const TableFormat& format) {
  if (format.sentinels == false || names_number(format.not_missing, sentinel)) return false;
  column.sentinel = sentinel;
  std::ranges::replace(column.numbers, sentinel, kNoNumber);
  return true;
}

void clear_sentinels_like(const Column& trained, TableColumn& column, const TableFormat& format) {
  const double limit = highest_sentinel(trained);
  std::set<double> sentinels;
  for (const double number : column.numbers) {
    if (number <= limit && number < 0 && is_all_nines(number)) sentinels.insert(number);
  }
  for (const double sentinel : sentinels) clear_sentinel(column, sentinel, format);
}

void read_like(const Column& trained, Table& table, TableColumn& column) {
  if (trained.is_date && !column.is_date) turn_into_days(column);
  if (trained.is_date) require_numbers(table, column);
  read_nominal_as_numbers(column);
  clear_sentinels_like(trained, column, table.format);
}

}  // namespace

// A new table may have too few rows to judge by, so the training part is the measure.
double highest_sentinel(const Column& trained) {
  constexpr double kFarBelow = -30;
  const double known = trained.sentinel.value_or(-std::numeric_limits<double>::infinity());
  const bool has_measure = trained.scaling != Scaling() && !trained.is_date;
  return has_measure ? std::max(known, std::min(trained.scaling.to_user(kFarBelow), -kLeastSentinel)) : known;
}

void read_dates(TableColumn& column) {
  if (column.days.empty()) return;
  const auto dates = static_cast<std::size_t>(
      std::ranges::count_if(column.days, [](double days) { return !std::isnan(days); }));
  if (are_few_strays(profile_of(column).filled() - dates, dates)) turn_into_days(column);
}

void read_nominal_as_numbers(TableColumn& column) {
  if (!column.is_nominal) return;
  std::vector<double> numbers{kNoNumber};
  for (const std::string& word : column.vocabulary.words()) {
    const auto number = to_number(word);
    if (!number) return;
    numbers.push_back(*number);
  }
  for (std::size_t row = 0; row < column.words.size(); ++row)
    column.numbers[row] = numbers[column.words[row]];
  column.clear_words();
  column.is_nominal = false;
}

void find_sentinel(TableColumn& column, const TableFormat& format, Notes& notes) {
  if (!column.words.empty() || column.is_date || format.sentinels == false) return;
  while (const auto low = outlying_nines(column, -1)) {
    const auto cells = static_cast<std::size_t>(std::ranges::count(column.numbers, *low));
    if (!clear_sentinel(column, *low, format)) break;
    notes.push_back(
        fmt::format("Took {0} in {1} of column {2} for \"no value\", as it lies far below the other numbers; "
                    "--not-missing {0} keeps it.",
                    exact_text(*low), counted(cells, "cell"), quoted_cell(column.name)));
  }
  if (const auto high = outlying_nines(column, 1); high && !names_number(format.not_missing, *high))
    notes.push_back(fmt::format(
        "In column {1}, {0} lies far above the other numbers; if it means \"no value\", give --missing {0}.",
        exact_text(*high), quoted_cell(column.name)));
}

void read_as_trained(Table& table, const ColumnChoice& choice, const Coding& coding) {
  for (std::size_t k = 0; k < choice.inputs.size(); ++k) {
    if (coding.inputs[k].categories.empty())
      read_like(coding.inputs[k], table, table.columns[choice.inputs[k]]);
  }
  for (std::size_t k = 0; k < choice.targets.size(); ++k) {
    TableColumn& column = table.columns[choice.targets[k]];
    if (coding.classes.empty()) {
      read_like(coding.targets[k], table, column);
    } else {
      clear_sentinels_like(coding.targets[k], column, table.format);
    }
  }
}

}  // namespace mlpviz
