// Numbers from text and as text, the same in every locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mlpviz {

// The whole text as a finite decimal number. No blanks, hexadecimal, nan or inf; no locale.
std::optional<double> to_number(std::string_view text);

// The whole text as a whole number from 0: "010" is ten, and "1e6" a million.
std::optional<std::uint64_t> to_count(std::string_view text);

// The shortest text that reads back to the same bits. Both zeros are "0".
std::string exact_text(double value);
std::string exact_text(float value);

// For people: 12345 is "12,345".
std::string grouped_text(std::uint64_t count);
std::string whole_text(double value);  // likewise, rounded; from 0

// "1 run", "2,000 runs".
std::string counted(std::uint64_t count, std::string_view noun);

// For people: at most `digits` significant digits, with an exponent only for extreme values.
std::string short_text(double value, int digits = 3);

// Unlike std::pow, it gives the same bits with every C library.
inline double whole_power(double base, std::uint64_t exponent) {
  double power = 1;
  for (; exponent > 0; exponent /= 2, base *= base) power *= exponent % 2 == 1 ? base : 1;
  return power;
}

}  // namespace mlpviz
