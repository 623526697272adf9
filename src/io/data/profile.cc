#include "io/data/profile.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "io/table/cells.h"
#include "io/table/dates.h"

namespace mlpviz {
namespace {

bool is_nearly_all_numbers(const TableColumn& column, const ColumnProfile& profile) {
  if (are_few_strays(profile.words, profile.numbers)) return true;
  // Beside a few words such as "n.d.".
  return profile.words < profile.numbers && profile.different_words <= 5 && has_measurements(column);
}

}  // namespace

std::vector<std::size_t> uses_of_words(const TableColumn& column) {
  std::vector<std::size_t> uses(column.vocabulary.size() + 1);
  for (const std::uint32_t word : column.words) ++uses[word];
  return uses;
}

ColumnProfile profile_of(const TableColumn& column) {
  ColumnProfile profile;
  for (const double number : column.numbers) profile.numbers += std::isnan(number) ? 0U : 1U;
  const std::vector<std::size_t> uses = uses_of_words(column);
  for (const std::size_t count : std::span(uses).subspan(1)) {
    profile.words += count;
    profile.different_words += count > 0 ? 1U : 0U;
  }
  return profile;
}

std::optional<std::vector<double>> different_numbers(const TableColumn& column, const Rows& rows,
                                                     std::size_t most) {
  std::vector<double> numbers;
  for (const std::size_t row : rows) {
    if (!column.has_number(row)) continue;
    const auto place = std::ranges::lower_bound(numbers, column.numbers[row]);
    if (place != numbers.end() && *place == column.numbers[row]) continue;
    if (numbers.size() == most) return std::nullopt;
    numbers.insert(place, column.numbers[row]);
  }
  return numbers;
}

std::vector<std::string> categories_of(const TableColumn& column, const Rows& rows) {
  std::vector<std::string> words;
  std::vector<bool> seen(column.vocabulary.size() + 1);
  for (const std::size_t row : rows) {
    if (!column.has_word(row) || seen[column.words[row]]) continue;
    seen[column.words[row]] = true;
    words.push_back(column.text(row));
  }
  const auto numbers = different_numbers(column, rows, kMostCategories);
  if (!numbers || numbers->size() + words.size() > kMostCategories)
    refuse("column {} has more different values than the limit of {} categories or classes",
           quoted_cell(column.name), grouped_text(kMostCategories));
  std::vector<std::string> categories;
  for (const double number : *numbers) categories.push_back(exact_text(number));
  if (column.keeps_order) {
    for (std::uint32_t word = 1; word < seen.size(); ++word) {
      if (seen[word]) categories.push_back(column.vocabulary.word(word));
    }
    return categories;
  }
  std::ranges::sort(words);
  if (column.is_nominal)
    std::ranges::stable_sort(words, {},
                             [](const std::string& word) { return to_number(word).value_or(HUGE_VAL); });
  categories.append_range(words);
  return categories;
}

bool are_few_strays(std::size_t strays, std::size_t usual) {
  return strays < usual && (strays <= 2 || strays * 10 <= strays + usual);
}

void refuse_strays(const Table& table, const TableColumn& column, const ColumnProfile& profile) {
  if (profile.words == 0 || column.is_nominal) return;
  const auto numerals = std::ranges::count_if(column.vocabulary.words(), looks_like_number);
  if (numerals * 2 > column.vocabulary.size() || is_nearly_all_numbers(column, profile))
    require_numbers(table, column);
}

void require_numbers(const Table& table, const TableColumn& column) {
  for (std::size_t row = 0; row < column.words.size(); ++row) {
    if (!column.has_word(row) || means_missing(column.text(row))) continue;
    const std::string word = column.text(row);
    const std::string stray =
        fmt::format("{}, column {}: {} is not {}", table.place(row), quoted_cell(column.name),
                    quoted_cell(word), column.is_date ? kLikeADate : "a number");
    if (!table.is_file()) refuse("{}", stray);
    if (looks_like_number(word) && !column.is_date && !column.is_nominal)
      refuse("{} with a decimal {}; mend it, or name the mark with --decimal", stray,
             table.format.decimal == ',' ? "comma" : "point");
    refuse("{}; mend it, or name it with --missing if it means \"no value\"{}", stray,
           row == 0 && table.format.header == false ? ", or give --header if it is a name" : "");
  }
}

void check_unit_signs(const TableColumn& column, Notes& notes) {
  if (column.unit_signs.empty()) return;
  const std::string name = quoted_cell(column.name);
  const auto& [sign, uses] = *column.unit_signs.begin();
  if (column.unit_signs.size() > 1)
    refuse("column {} has numbers in {} and in {}; convert them to one unit", name, sign,
           column.unit_signs.rbegin()->first);
  const auto is_not_zero = [](double number) { return std::abs(number) > 0; };
  if (sign == "%" && std::cmp_less(uses, std::ranges::count_if(column.numbers, is_not_zero)))
    refuse("column {} has numbers with and without %, so 0.5 could be a half or 0.5%; write them in one way",
           name);
  notes.push_back(fmt::format("Column {} is in {}, and its numbers are read without that sign.", name, sign));
}

bool has_measurements(const TableColumn& column) {
  return !different_numbers(column, all_rows(column.numbers.size()), 12);
}

std::string hint_on_missing_word(const TableColumn& column) {
  const std::string& word = column.missing_word;
  if (column.words.empty() || word.empty() || !means_missing(word)) return "";
  const bool needs_quotes = word.find_first_of("?#<") != word.npos;
  return fmt::format("; if {} is a value of {}, --not-missing {} keeps it", quoted_cell(word),
                     quoted_cell(column.name), needs_quotes ? quoted_cell(word) : word);
}

bool holds_bits(const TableColumn& column) {
  return column.words.empty() && std::ranges::all_of(column.numbers, [](double number) {
           return number == 0 || number == 1 || std::isnan(number);
         });
}

}  // namespace mlpviz
