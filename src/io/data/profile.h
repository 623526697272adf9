// Counts and kinds of the values in a table's column.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/table/table.h"

namespace mlpviz {

// Up to this many different numbers or dates in a target are classes, if each has two rows on average.
inline constexpr std::size_t kMostNumberedClasses = 12;
inline bool are_few_classes(std::size_t different, std::size_t rows,
                            std::size_t most = kMostNumberedClasses) {
  return different <= most && different * 2 <= rows;
}

// What a column holds.
struct ColumnProfile {
  std::size_t numbers = 0;
  std::size_t words = 0;
  std::size_t different_words = 0;

  std::size_t filled() const { return numbers + words; }
};

ColumnProfile profile_of(const TableColumn& column);

// For each number of the vocabulary, how many cells hold that word.
std::vector<std::size_t> uses_of_words(const TableColumn& column);

// The different numbers in the rows, ascending; none if there are more than `most`.
std::optional<std::vector<double>> different_numbers(const TableColumn& column, const Rows& rows,
                                                     std::size_t most);

// The different values in the rows: numbers ascending, then words. Refuses more than `kMostCategories`.
std::vector<std::string> categories_of(const TableColumn& column, const Rows& rows);

// Whether so many cells of another kind are slips among the `usual` ones.
bool are_few_strays(std::size_t strays, std::size_t usual);

// Refuses a word in a column that is nearly all numbers, and numbers with the wrong decimal mark.
void refuse_strays(const Table& table, const TableColumn& column, const ColumnProfile& profile);

// Refuses any word, and in a column of dates whatever else is none.
void require_numbers(const Table& table, const TableColumn& column);

// Notes the sign that the numbers were read without. Refuses two signs, and percentages among plain numbers.
void check_unit_signs(const TableColumn& column, Notes& notes);

// Whether the column holds nothing but 0 and 1.
bool holds_bits(const TableColumn& column);

// Whether the column has more different numbers than categories such as 2, 3, 4 and "more" would.
bool has_measurements(const TableColumn& column);

// How to keep a word such as NA that was read as a gap in a column of text, as the end of a sentence; or "".
std::string hint_on_missing_word(const TableColumn& column);

}  // namespace mlpviz
