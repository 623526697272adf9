// Numbers and gaps as people write them in a table's cells.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mlpviz {

// The percent or currency sign that a cell begins or ends with, or "".
std::string_view unit_sign_in(std::string_view cell);

// A number as people write it with this decimal mark, perhaps with its thousands grouped and a unit sign:
// 1.234,5 or -$5. The sign changes nothing: 45% is 45.
std::optional<double> number_in(std::string_view cell, char decimal);

// The common case of `number_in`, several times faster: a sign, up to 15 digits and a decimal mark; else NaN.
// Both terms of the quotient are exact, so it is rounded correctly.
inline double plain_number_in(std::string_view cell, char decimal) {
  static constexpr std::array<double, 16> kPowersOfTen{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  const bool is_negative = cell.starts_with('-');
  std::size_t at = is_negative ? 1 : 0;
  std::uint64_t digits = 0;
  const auto take_digits = [&] {
    const std::size_t first = at;
    for (; at < cell.size() && cell[at] >= '0' && cell[at] <= '9'; ++at)
      digits = 10 * digits + static_cast<unsigned>(cell[at] - '0');
    return at - first;
  };
  const std::size_t whole = take_digits();
  if (at < cell.size() && cell[at] == decimal) ++at;
  const std::size_t decimals = take_digits();
  if (at < cell.size() || whole == 0 || whole + decimals >= kPowersOfTen.size())
    return std::numeric_limits<double>::quiet_NaN();
  return static_cast<double>(static_cast<std::int64_t>(digits)) / kPowersOfTen[decimals] *
         (is_negative ? -1 : 1);
}

// With either decimal mark.
bool looks_like_number(std::string_view cell);

// Empty, NA, ? and the like, or one of `more`.
bool means_missing(std::string_view cell, std::span<const std::string> more = {});

// Of the words that are numbers: --missing -999 also means -999.0.
std::vector<double> numbers_among(std::span<const std::string> words, char decimal);

// Whether one of the words is this number: "-999" also names -999.0.
bool names_number(std::span<const std::string> words, double number);

// #N/A, #DIV/0! and the like, which a spreadsheet writes where a formula has no result.
bool starts_with_formula_error(std::string_view text);

// Refuses bytes that are not UTF-8 text.
void check_utf8(std::string_view text);

// Composes accents, so that equal words have equal bytes, and turns control characters into blanks.
std::string tidied(std::string_view word);

// Equal for words that differ only in letter case, letter width or a final period.
std::string folded(std::string_view word);

// Equal for column names that differ only as `folded` words do, or in blanks and punctuation.
std::string name_key(std::string_view name);

// As a cell of a CSV file.
std::string csv_quoted(std::string_view word);

// In quotes and of a length that suits a message.
std::string quoted_cell(std::string_view cell);

// "'a', 'b' and 3 more"
std::string quoted_cells(std::span<const std::string> cells, std::size_t most);

}  // namespace mlpviz
