#include "core/scene/typography.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/base/numbers.h"

namespace mlpviz {
namespace {

std::string typeset(std::string_view number) {
  if (number.starts_with('-') && number.find_first_of("123456789") == number.npos) number.remove_prefix(1);
  std::string text;
  bool exponent_begins = false;
  for (const char letter : number) {
    if (letter == '-') {
      text += "−";
    } else if (!exponent_begins || (letter != '+' && letter != '0')) {
      text += letter;
      exponent_begins = letter == 'e';
    }
  }
  return text;
}

}  // namespace

std::string figure_text(double value, int digits) { return typeset(short_text(value, digits)); }

std::string fixed_text(double value, int decimals) {
  const double size = std::abs(value);
  if (size >= 1e5) return typeset(fmt::format("{:.0e}", value));
  const int spared = size >= 1000 ? decimals : size >= 100 ? 1 : 0;
  return typeset(fmt::format("{:.{}f}", value, std::max(decimals - spared, 0)));
}

std::string percent_text(double share) {
  return share == 1 ? "100%" : fmt::format("{:.1f}%", std::min(100 * share, 99.9));
}

std::string subscripted(std::string_view stem, std::size_t number) {
  std::string text(stem);
  for (const char digit : std::to_string(number)) {
    text += "₀";
    text.back() = static_cast<char>(text.back() + (digit - '0'));
  }
  return text;
}

std::string superscripted(std::string_view stem, int exponent) {
  constexpr std::array kDigits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text(stem);
  for (const char digit : std::to_string(exponent))
    text += digit == '-' ? "⁻" : kDigits.at(static_cast<std::size_t>(digit - '0'));
  return text;
}

std::string formula_text(std::string_view formula) {
  std::string text;
  for (std::size_t sign = formula.find('^'); sign != formula.npos; sign = formula.find('^')) {
    int exponent = 0;
    const char* const first = formula.data() + sign + 1;
    const auto [end, error] = std::from_chars(first, formula.data() + formula.size(), exponent);
    const std::string_view rest = formula.substr(static_cast<std::size_t>(end - formula.data()));
    const bool whole = error == std::errc() && rest.find_first_of(".eE^") != 0;
    text += whole ? superscripted(formula.substr(0, sign), exponent)
                  : formula.substr(0, formula.size() - rest.size());
    formula = rest;
  }
  return text.append(formula);
}

std::string symbol_text(std::string_view name) {
  const bool letter_and_digits = name.size() > 1 && name[0] >= 'a' && name[0] <= 'z' && name[1] != '0' &&
                                 name.find_first_not_of("0123456789", 1) == name.npos;
  const auto number = letter_and_digits ? to_count(name.substr(1)) : std::nullopt;
  return number ? subscripted(name.substr(0, 1), *number) : formula_text(name);
}

}  // namespace mlpviz
