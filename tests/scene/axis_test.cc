#include "core/scene/axis.h"

#include <doctest/doctest.h>

#include "core/scene/canvas.h"
#include "core/scene/typography.h"
#include "mlpviz/names.h"

namespace mlpviz {
namespace {

std::string labels_of(const Axis& axis, std::size_t most) {
  std::string labels;
  for (const Tick& tick : ticks_of(axis, most)) labels += (labels.empty() ? "" : " ") + tick.label;
  return labels;
}

struct ByteMeasure : TextMeasure {
  double width(std::string_view text, const Font&) const override { return static_cast<double>(text.size()); }
};

}  // namespace

TEST_CASE("ticks are round numbers at any scale") {
  CHECK(labels_of({-1, 1}, 5) == "−1 −0.5 0 0.5 1");
  CHECK(labels_of({-0.25, 1.25}, 5) == "0 0.5 1");
  CHECK(labels_of({0, 1e6}, 3) == "0 500,000 1,000,000");
  CHECK(labels_of({0.01, 0.02}, 3) == "0.01 0.015 0.02");
  CHECK(labels_of({1e-20, 3e-20}, 3) == "10⁻²⁰ 2×10⁻²⁰ 3×10⁻²⁰");
  CHECK(labels_of({1000.1, 1000.3}, 3) == "1000.1 1000.2 1000.3");
  CHECK(labels_of({.low = 0, .high = 2, .whole = true}, 8) == "0 1 2");
}

TEST_CASE("a log axis has ticks at powers of ten, or between them if it is short") {
  CHECK(labels_of({.low = 4e-4, .high = 0.2, .log = true}, 5) == "0.001 0.01 0.1");
  CHECK(labels_of({.low = 0.015, .high = 0.3, .log = true}, 5) == "0.02 0.05 0.1 0.2");
  CHECK(labels_of({.low = 0.1, .high = 1e38, .log = true}, 4) == "10⁰ 10¹⁰ 10²⁰ 10³⁰");
  CHECK(Axis{.low = 0.01, .high = 1, .log = true}.share(0.1) == doctest::Approx(0.5));
}

TEST_CASE("where one tick needs a power of ten, all have one") {
  Names labels;
  for (const Tick& tick : ticks_of({.low = 1e7, .high = 1e9, .log = true}, 5)) labels.push_back(tick.label);
  for (const Tick& tick : ticks_of({0, 1.1e9}, 3)) labels.push_back(tick.label);
  CHECK(labels == Names{"10⁷", "10⁸", "10⁹", "0", "5×10⁸", "10⁹"});
}

TEST_CASE("whole powers are raised") {
  CHECK(formula_text("x^2 + (1 - y)^-13") == "x² + (1 - y)⁻¹³");
  CHECK(formula_text("x^0.5 * 2^x * x^2e1^") == "x^0.5 * 2^x * x^2e1^");
}

TEST_CASE("a constant lies in the middle of an axis of some length") {
  for (const double constant : {14.62, 0.0, -1e-20})
    CHECK(linear_axis({constant, constant}, 0.05).share(constant) == doctest::Approx(0.5));
}

TEST_CASE("numbers and names are typeset") {
  CHECK(fixed_text(-4.726, 2) == "−4.73");
  CHECK(fixed_text(-0.001, 2) == "0.00");
  CHECK(fixed_text(-3e30, 2) == "−3e30");
  CHECK(percent_text(0.99999) == "99.9%");
  CHECK(symbol_text("x12") == "x₁₂");
  CHECK(symbol_text("co2") == "co2");
}

// 2020-01-01 is day 18,262.
TEST_CASE("an axis of dates has ticks at round years, months, days or times") {
  const auto labels = [](double low, double high) {
    return labels_of({.low = low, .high = high, .dates = true}, 6);
  };
  CHECK(labels(18'200, 19'400) == "2020 2021 2022 2023");
  CHECK(labels(18'250, 18'600) == "2020-01 2020-04 2020-07 2020-10");
  CHECK(labels(18'261.5, 18'264.5) == "2020-01-01 2020-01-02 2020-01-03");
  CHECK(labels(18'262.7, 18'263.6) == "18:00 2020-01-02 06:00 12:00");
  CHECK(labels(-7400, 3700) == "1950 1960 1970 1980");
}

TEST_CASE("a long text is cut between characters") {
  Shapes shapes;
  const ByteMeasure measure;
  const Canvas canvas{shapes, light_theme(), measure};
  CHECK(canvas.fitted("Größe", {}, 7) == "Größe");
  CHECK(canvas.fitted("Größe", {}, 6) == "Gr…");
}

TEST_CASE("the print theme has only greys, and tells lines apart by their dashes") {
  const Theme& theme = print_theme();
  for (std::size_t index = 0; index < 4; ++index) {
    for (const Color color : {theme.series(index), theme.neuron(index), theme.ramp(0.3), theme.negative})
      CHECK((color.red == color.green && color.green == color.blue));
    CHECK(theme.line(theme.ink, index, 2) != theme.line(theme.ink, index + 1, 2));
  }
  CHECK(theme.weight(-1, 2).dashes != theme.weight(1, 2).dashes);
}

}  // namespace mlpviz
