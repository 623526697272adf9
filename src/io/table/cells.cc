#include "io/table/cells.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "io/files/glib_text.h"
#include "io/files/utf8.h"

namespace mlpviz {
namespace {

// Normalizing takes quadratic time at worst, and no category is this long.
constexpr std::size_t kMostNormalizedBytes = 1000;

bool needs_normalizing(std::string_view word) {
  return word.size() <= kMostNormalizedBytes &&
         std::ranges::any_of(word, [](char letter) { return static_cast<unsigned char>(letter) >= 0x80; }) &&
         is_valid_utf8(word);
}

std::string normalized(std::string_view word, GNormalizeMode mode) {
  return taken_from_glib(g_utf8_normalize(word.data(), static_cast<gssize>(word.size()), mode));
}

// Takes the marks out of "12,345,678", if they stand where thousands are grouped.
bool ungroup(std::string& number, char mark, char decimal) {
  const std::size_t first_digit = number.find_first_not_of("+-");
  std::size_t at = number.find(mark);
  if (at == number.npos || at == first_digit || at > first_digit + 3 || number[first_digit] == '0')
    return false;
  if (number.find(decimal) < at) return false;
  for (; at < number.size() && number[at] == mark; at += 3) {
    if (std::min(number.find_first_not_of("0123456789", at + 1), number.size()) != at + 4) return false;
    number.erase(at, 1);
  }
  return true;
}

std::optional<double> with_decimal_mark(std::string_view cell, char decimal) {
  if (decimal == '.') return to_number(cell);
  if (cell.contains('.')) return std::nullopt;
  std::string number(cell);
  std::ranges::replace(number, decimal, '.');
  return to_number(number);
}

}  // namespace

std::string_view unit_sign_in(std::string_view cell) {
  static constexpr std::array<std::string_view, 6> kSigns{"%", "$", "€", "£", "¥", "₹"};
  if (cell.starts_with('-') || cell.starts_with('+')) cell.remove_prefix(1);
  for (const std::string_view sign : kSigns) {
    if (cell.starts_with(sign) || cell.ends_with(sign)) return sign;
  }
  return "";
}

std::optional<double> number_in(std::string_view cell, char decimal) {
  constexpr std::size_t kLongestTypedNumber = 40;
  if (const auto number = with_decimal_mark(cell, decimal)) return number;
  if (cell.empty() || cell.size() > kLongestTypedNumber || g_ascii_isalpha(cell[0])) return std::nullopt;
  std::string spaced = replaced(replaced(replaced(cell, "\u2212", "-"), "\u00a0", " "), "\u202f", " ");
  if (const std::string_view sign = unit_sign_in(spaced); !sign.empty())
    spaced.erase(spaced.ends_with(sign) ? spaced.size() - sign.size() : spaced.find(sign), sign.size());
  const std::string typed(trimmed(spaced));
  for (const char mark : {decimal == '.' ? ',' : '.', ' ', '\''}) {
    if (std::string plain = typed; ungroup(plain, mark, decimal)) return with_decimal_mark(plain, decimal);
  }
  return with_decimal_mark(typed, decimal);
}

bool looks_like_number(std::string_view cell) { return number_in(cell, '.') || number_in(cell, ','); }

bool means_missing(std::string_view cell, std::span<const std::string> more) {
  // Not "Na" or "None", which are sodium and a category.
  static constexpr std::array<std::string_view, 13> kUsual{"",    "?",   "NA",   "na",   "N/A",  "n/a", "NaN",
                                                           "nan", "NAN", "null", "NULL", "#N/A", "<NA>"};
  return std::ranges::contains(kUsual, cell) || std::ranges::contains(more, cell);
}

std::vector<double> numbers_among(std::span<const std::string> words, char decimal) {
  std::vector<double> numbers;
  for (const std::string& word : words) {
    if (const auto number = number_in(word, decimal)) numbers.push_back(*number);
  }
  return numbers;
}

bool names_number(std::span<const std::string> words, double number) {
  return std::ranges::any_of(words, [&](const std::string& word) { return to_number(word) == number; });
}

bool starts_with_formula_error(std::string_view text) {
  static constexpr std::array<std::string_view, 11> kErrors{"#N/A",   "#DIV/0!", "#VALUE!", "#REF!",
                                                            "#NAME?", "#NUM!",   "#NULL!",  "#SPILL!",
                                                            "#CALC!", "#ERROR!", "#WERT!"};
  return std::ranges::any_of(kErrors, [&](std::string_view error) { return text.starts_with(error); });
}

void check_utf8(std::string_view text) {
  if (is_valid_utf8(text)) return;
  refuse("this is not UTF-8 text{}; name the file's encoding with --encoding, such as windows-1252 or utf-16",
         text.contains('\0') ? " (it holds a zero byte)" : "");
}

std::string tidied(std::string_view word) {
  std::string tidy = needs_normalizing(word) ? normalized(word, G_NORMALIZE_NFC) : std::string(word);
  std::ranges::replace_if(tidy, [](char letter) { return g_ascii_iscntrl(letter); }, ' ');
  return std::string(trimmed(replaced(tidy, "\u00a0", " ")));
}

std::string folded(std::string_view word) {
  std::string fold = needs_normalizing(word)
                         ? taken_from_glib(g_utf8_casefold(normalized(word, G_NORMALIZE_NFKC).c_str(), -1))
                         : lowercase(word);
  if (fold.size() > 1 && fold.ends_with('.')) fold.pop_back();
  return fold;
}

std::string name_key(std::string_view name) {
  std::string key = folded(name);
  std::erase_if(key, [](char letter) { return g_ascii_ispunct(letter) || letter == ' '; });
  return key.empty() ? std::string(name) : key;
}

std::string csv_quoted(std::string_view word) { return '"' + replaced(word, "\"", "\"\"") + '"'; }

std::string quoted_cell(std::string_view cell) {
  constexpr std::size_t kMostShown = 40;
  std::size_t length = std::min(cell.size(), kMostShown);
  while (length < cell.size() && (static_cast<unsigned char>(cell[length]) & 0xc0) == 0x80) ++length;
  return fmt::format("'{}{}'", tidied(cell.substr(0, length)), length < cell.size() ? "..." : "");
}

std::string quoted_cells(std::span<const std::string> cells, std::size_t most) {
  std::vector<std::string> shown;
  for (const std::string& cell : cells.first(std::min(cells.size(), most)))
    shown.push_back(quoted_cell(cell));
  if (cells.size() > most) shown.push_back(fmt::format("{} more", cells.size() - most));
  return listed(shown, "and");
}

}  // namespace mlpviz
