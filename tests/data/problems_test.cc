#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "data/helpers.h"
#include "support/shell.h"

namespace mlpviz::testing {
namespace {

nlohmann::json trained(const Shell& shell, const std::string& problem) {
  return nlohmann::json::parse(
      shell.output("mlpviz train --frames none --json --out run --overwrite --problem " + problem));
}

double first_weight(const Shell& shell) {
  return nlohmann::json::parse(shell.read("run/weights.json"))["layers"][0]["weights"][0][0];
}

}  // namespace

// The numbers were recomputed in float64 from the books' starting values.
TEST_CASE("the textbook problems give the textbooks' numbers") {
  const Shell shell;
  CHECK(trained(shell, "mazur --epochs 1")["error"].get<double>() ==
        doctest::Approx(0.291027774).epsilon(1e-6));
  CHECK(trained(shell, "mazur")["error"].get<double>() == doctest::Approx(3.51019e-5).scale(0).epsilon(1e-3));
  trained(shell, "han-kamber --epochs 1");
  CHECK(first_weight(shell) == doctest::Approx(0.192147894).epsilon(1e-6));
  CHECK(trained(shell, "negnevitsky")["epochs"].get<double>() == doctest::Approx(56'400).epsilon(0.01));
  CHECK(trained(shell, "xor-by-hand")["sse"] == 0);
}

TEST_CASE("the problems of failure fail as described") {
  const Shell shell;
  CHECK(trained(shell, "trapezoid-local-minimum")["error"].get<double>() ==
        doctest::Approx(0.078).scale(0).epsilon(0.02));
  CHECK(trained(shell, "xor-local-minimum")["error"].get<double>() ==
        doctest::Approx(2 * 0.125 / 4).scale(0).epsilon(0.01));

  const auto end = trained(shell, "overfitting");
  const CsvRows log = csv_rows(shell.read("run/errors.csv"));
  const auto column = static_cast<std::size_t>(std::ranges::find(log[0], "test_error") - log[0].begin());
  double best = INFINITY;
  for (std::size_t row = 1; row < log.size(); ++row) best = std::min(best, std::stod(log[row].at(column)));
  CHECK(end["test_error"].get<double>() > 1.3 * best);
  CHECK(end["error"].get<double>() < 0.1 * best);
}

TEST_CASE("35 hours and 67 marks pass") {
  const Shell shell;
  CHECK(trained(shell, "students")["layers"] == nlohmann::json{2, 2, 2});
  const CsvRows answer = csv_rows(shell.output("mlpviz predict run --input 35,67"));
  CHECK(answer.at(0) == Texts{"hours", "mark", "result", "p_fail", "p_pass"});
  CHECK(answer.at(1).at(2) == "pass");
}

}  // namespace mlpviz::testing
