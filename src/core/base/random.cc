#include "core/base/random.h"

#include <cmath>
#include <numbers>

namespace mlpviz {
namespace {

// The series of 2 artanh; unlike std::log it gives the same bits with every C library.
double portable_log(double x) {
  int exponent = 0;
  const double mantissa = std::frexp(x, &exponent);
  const double z = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int odd = 33; odd > 0; odd -= 2) series = series * z * z + 1.0 / odd;
  return 2 * z * series + exponent * std::numbers::ln2;
}

}  // namespace

// Marsaglia's polar method.
double Random::normal(double mean, double deviation) {
  while (true) {
    const double x = uniform(-1, 1);
    const double y = uniform(-1, 1);
    const double square = x * x + y * y;
    if (square > 0 && square < 1) return mean + deviation * x * std::sqrt(-2 * portable_log(square) / square);
  }
}

}  // namespace mlpviz
