// The decimal numbers that someone with a calculator sees in place of an explanation's floats.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/numbers.h"

namespace mlpviz {

inline double rounded_to(int digits, double value) {
  return to_number(short_text(value, digits)).value_or(value);
}

// The short decimal that a float stands for: 0.1, and not 0.100000001. Any other keeps all its digits, so
// that it is rounded only once.
inline double decimal_of(float value) {
  const double typed = rounded_to(std::numeric_limits<float>::digits10, value);
  return static_cast<float>(typed) == value ? typed : value;
}

// How many digits a given number is printed with. One that someone may have typed is not rounded.
inline int digits_of_given(double value, int digits) {
  constexpr int kTypedDigits = 4;
  return rounded_to(kTypedDigits, value) == value ? kTypedDigits : digits;
}

// Decimals that cancel give 0, where binary numbers would leave a rest: 0.6 - 0.4 - 0.2.
inline double decimal_sum(double a, double b) {
  constexpr double kRoundingRest = 1e-10;
  return std::abs(a + b) < kRoundingRest * std::max(std::abs(a), std::abs(b)) ? 0 : a + b;
}

inline double signum(double value) { return value == 0 ? 0 : std::copysign(1.0, value); }

}  // namespace mlpviz
