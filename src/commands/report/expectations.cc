#include "commands/report/expectations.h"

#include <cmath>

#include "core/base/numbers.h"
#include "io/data/formula.h"

namespace mlpviz {
namespace {

Formula expectation_formula(const std::string& text, const Figures& figures) {
  Names names;
  for (const Figure& figure : figures) names.push_back(figure.name);
  return with_context("--expect", [&] { return Formula(text, names); });
}

}  // namespace

void check_expectations(const std::vector<std::string>& formulas, const Figures& figures) {
  for (const std::string& text : formulas) expectation_formula(text, figures);
}

std::vector<std::string> unmet_expectations(const std::vector<std::string>& formulas,
                                            const Figures& figures) {
  std::vector<double> values;
  for (const Figure& figure : figures) values.push_back(figure.value.value_or(0));
  std::vector<std::string> sentences;
  for (const std::string& text : formulas) {
    Formula formula = expectation_formula(text, figures);
    const double result = formula(values);
    bool met = result != 0 && !std::isnan(result);
    Names facts;
    for (const std::size_t place : formula.used()) {
      const Figure& figure = figures[place];
      facts.push_back(
          fmt::format("{} is {}", figure.name, figure.value ? short_text(*figure.value, 6) : "absent"));
      met = met && figure.value.has_value();
    }
    if (!met)
      sentences.push_back(
          fmt::format("--expect '{}' is false{}{}", text, facts.empty() ? "" : ": ", listed(facts, "and")));
  }
  return sentences;
}

}  // namespace mlpviz
