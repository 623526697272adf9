#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/shell.h"

namespace mlpviz::testing {
namespace {

std::string diagnosis_of_problem(const std::string& problem, const std::string& flags) {
  const Shell shell;
  shell.write("problem.json", problem);
  const std::string summary = shell.output(
      "mlpviz train --problem problem.json --frames none --json --test-points 60 "
      "--optimizer adam --eta 0.01 --batch 20 --activation tanh " +
      flags);
  return nlohmann::json::parse(summary).value("diagnosis", "none");
}

}  // namespace

TEST_CASE("patterns that were learned by heart are overfitting, whatever the training error does") {
  const std::string columns =
      R"J({"points": 60, "columns": [{"name": "a{1..12}", "formula": "normal(0, 1)"}, {"name": "y", "formula": )J";
  CHECK(diagnosis_of_problem(columns + R"J("0.3*a1 + normal(0, 0.5)"}]})J", "--hidden 30 --epochs 1500") ==
        "overfitting");
  CHECK(diagnosis_of_problem(columns + R"J("a1 + normal(0, 1) > 0"}]})J",
                             "--hidden 30 --epochs 1500 --loss cross-entropy") == "overfitting");
}

TEST_CASE("a little noise is a floor too, but a curve that the network misses is none") {
  const auto problem = [](const std::string& target) {
    return R"J({"columns": [{"name": "x", "formula": "uniform(-1, 1)"}, {"name": "y", "formula": ")J" +
           target + "\"}]}";
  };
  const std::string flags = "--hidden 2 --epochs 600 --stop error=1e-9";
  CHECK(diagnosis_of_problem(problem("x + normal(0, 0.05)"), flags) == "noise-floor");
  CHECK(diagnosis_of_problem(problem("x + 0.1*sin(20*x)"), flags) != "noise-floor");
}

}  // namespace mlpviz::testing
