#include "data/profile.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "base/error.h"
#include "base/numbers.h"
#include "data/cells.h"
#include "data/limits.h"

namespace mlpviz {
namespace {

std::vector<std::size_t> uses_of_words(const TableColumn& column) {
  std::vector<std::size_t> uses(column.vocabulary.size() + 1);
  for (const std::uint32_t word : column.words) ++uses[word];
  return uses;
}

bool is_nearly_all_numbers(const TableColumn& column, const ColumnProfile& profile) {
  if (profile.words >= profile.numbers) return false;
  if (profile.words <= 2 || profile.words * 10 <= profile.filled()) return true;
  return profile.different_words <= 5 && has_measurements(column);  // beside a few words such as "n.d."
}

// Letter case may tell codes apart, such as the genotypes AA, Aa and aa, but not the usual answers of a form.
bool may_be_a_code(std::string_view word) {
  static constexpr std::array<std::string_view, 7> kAnswers{"y", "n", "t", "f", "m", "no", "ok"};
  return word.size() <= 2 && std::ranges::find(kAnswers, folded(word)) == kAnswers.end();
}

}  // namespace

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
  std::ranges::sort(words);
  categories.insert(categories.end(), words.begin(), words.end());
  return categories;
}

void refuse_strays(const Table& table, const TableColumn& column, const ColumnProfile& profile) {
  if (profile.words == 0) return;
  std::uint32_t numerals = 0;
  for (std::uint32_t word = 1; word <= column.vocabulary.size(); ++word)
    numerals += looks_like_number(column.vocabulary.word(word)) ? 1U : 0U;
  if (numerals * 2 > column.vocabulary.size() || is_nearly_all_numbers(column, profile))
    require_numbers(table, column);
}

void require_numbers(const Table& table, const TableColumn& column) {
  for (std::size_t row = 0; row < column.words.size(); ++row) {
    if (!column.has_word(row)) continue;
    const std::string word = column.text(row);
    const std::string stray = fmt::format("{}, column {}: {} is not a number", table.place(row),
                                          quoted_cell(column.name), quoted_cell(word));
    if (!table.is_file()) refuse("{}", stray);
    if (looks_like_number(word))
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

void unify_spellings(TableColumn& column, Notes& notes) {
  const Vocabulary& vocabulary = column.vocabulary;
  if (vocabulary.size() < 2 || vocabulary.size() > Vocabulary::kMostWords) return;
  const std::vector<std::size_t> uses = uses_of_words(column);
  std::unordered_map<std::string, std::uint32_t> commonest;
  bool only_short = true;
  bool has_code = false;
  for (std::uint32_t word = 1; word <= vocabulary.size(); ++word) {
    only_short = only_short && vocabulary.word(word).size() <= 2;
    has_code = has_code || may_be_a_code(vocabulary.word(word));
    std::uint32_t& best = commonest.try_emplace(folded(vocabulary.word(word)), word).first->second;
    if (uses[word] > uses[best]) best = word;
  }
  std::vector<std::uint32_t> unified(uses.size());
  std::iota(unified.begin(), unified.end(), 0);
  std::vector<std::string> changes;
  for (std::uint32_t word = 1; word <= vocabulary.size(); ++word) {
    const std::uint32_t best = commonest[folded(vocabulary.word(word))];
    if (best == word || (only_short && has_code && uses[word] * 10 > uses[best])) continue;
    unified[word] = best;
    changes.push_back(quoted_cell(vocabulary.word(word)) + " as " + quoted_cell(vocabulary.word(best)));
  }
  if (changes.empty()) return;
  for (std::uint32_t& word : column.words) word = unified[word];
  if (changes.size() > 4) changes = {changes[0], changes[1], changes[2], "more like them"};
  notes.push_back(fmt::format("In column {}, read {}.", quoted_cell(column.name), listed(changes, "and")));
}

}  // namespace mlpviz
