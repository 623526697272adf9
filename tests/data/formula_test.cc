#include "io/data/formula.h"

#include <fmt/format.h>

#include <numbers>

#include "data/helpers.h"

namespace mlpviz::testing {
namespace {

double value_of(std::string_view text) {
  return Formula(text, Texts{"x", "größe", "sum"})(std::vector<double>{3, 0.5, 10});
}

}  // namespace

TEST_CASE("formulas compute as in mathematics") {
  const std::vector<std::pair<const char*, double>> cases{{"-x^2", -9},
                                                          {"2^3^2", 512},
                                                          {"pi", std::numbers::pi},
                                                          {"1e-1 * 10", 1},
                                                          {"mod(-1, x)", 2},
                                                          {"floor(-größe)", -1},
                                                          {"sum(sum, x, 1)", 14},
                                                          {"x > 2 and x <= 3", 1},
                                                          {"x < 2 or not(x)", 0},
                                                          {"x != 3 ? 1 : 7", 7},
                                                          {"max (x, 4)", 4},
                                                          {"ln(e)", 1},
                                                          {"(x > 0) == (x >= 4)", 0},
                                                          {"x * 0.1 * 10", 3 * 0.1 * 10}};
  for (const auto& entry : cases)
    CHECK_MESSAGE(value_of(entry.first) == entry.second, std::string(entry.first));
}

TEST_CASE("every documented function has its textbook value") {
  constexpr double kPi = std::numbers::pi;
  constexpr double kLn2 = std::numbers::ln2;
  const std::vector<std::pair<const char*, double>> cases{
      {"sin(pi/6)", 0.5},
      {"cos(pi/3)", 0.5},
      {"tan(pi/4)", 1},
      {"asin(0.5)", kPi / 6},
      {"acos(0.5)", kPi / 3},
      {"atan(1)", kPi / 4},
      {"atan2(1, -1)", 0.75 * kPi},
      {"sinh(ln(2))", 0.75},
      {"cosh(log(2))", 1.25},
      {"tanh(ln(2))", 0.6},
      {"asinh(0.75)", kLn2},
      {"acosh(1.25)", kLn2},
      {"atanh(0.6)", kLn2},
      {"exp(1)", std::numbers::e},
      {"log10(1000)", 3},
      {"sqrt(2.25)", 1.5},
      {"pow(2, x)", 8},
      {"abs(-x)", 3},
      {"sign(-x) + 2 * sign(0) + 4 * sign(x)", 3},
      {"round(2.5)", 3},
      {"min(4, x, 5)", 3},
      {"avg(1, 2, 6)", 3},
      // Where the shortcuts through ln and floor go wrong.
      {"asinh(-2^40)", -41 * kLn2},
      {"asinh(1e-20)", 1e-20},
      {"atanh(1e-20)", 1e-20},
      {"acosh(2^600)", 601 * kLn2},
      {"rint(4.5)", 4},
      {"rint(-1.5)", -2}};
  for (const auto& entry : cases)
    CHECK_MESSAGE(std::abs(value_of(entry.first) / entry.second - 1) < 1e-15, std::string(entry.first));
  for (int power = -60; power <= 60; ++power) CHECK(value_of(fmt::format("log2(2^({}))", power)) == power);
}

TEST_CASE("formulas that would be misread are refused") {
  const std::vector<std::pair<std::string, const char*>> cases{
      {"x=1", "=="},
      {"0,5*x", "point"},
      {"0<x<1", "chained"},
      {"x**2", "^"},
      {"", "empty"},
      {"sim(x)", "'sin'"},
      {"grösse", "unknown"},
      {"2x", "\"x\""},
      {"(x", "parenthesis"},
      {"uniform(0,1)", "no function"},
      {"\"a\"", "unknown"},
      {"rnd()", "no function"},
      {"min()", "too few"},
      {"x+", "end of"},
      {std::string(101, '(') + "x" + std::string(101, ')'), "limit of 100"},
      {std::string(4001, '1'), "limit of 4,000"}};
  for (const auto& entry : cases) check_has(refusal_of([&] { value_of(entry.first); }), {entry.second});
}

TEST_CASE("random functions draw anew each time, from the given generator") {
  Random random(5, Stream::train_points);
  Random twin = random;
  Formula draw("uniform(2, 3)", {}, &random);
  for (int k = 0; k < 3; ++k) CHECK(draw({}) == twin.uniform(2, 3));
}

TEST_CASE("a formula's text is rewritten name by name") {
  CHECK(with_values("r^2 + r2 + 1e5 + e5", {{"r", -0.5}, {"e5", 2}}) == "(-0.5)^2 + r2 + 1e5 + 2");
  CHECK(formula_name("body mass (g)") == "body_mass_g");
  CHECK(formula_name("2nd") == "_2nd");
  CHECK(margin_of_comparison("x^2 <= (y > 0)") == "((y > 0)) - (x^2)");
  CHECK(!margin_of_comparison("x > 0 && y > 0"));
  CHECK(Formula("sum + x + x", Texts{"x", "y", "sum"}).used() == std::vector<std::size_t>{0, 2});
}

}  // namespace mlpviz::testing
