#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "support/named_rows.h"
#include "support/tools.h"

namespace mlpviz::testing {
namespace {

// Each quick script has run once in this shell, so that the tests below can read its answers.
const Shell& after_examples() {
  static const Shell shell;
  static std::set<std::string> done{"fashion-mnist.sh", "parallel.sh"};  // these need more than mlpviz
  for (const auto& entry :
       std::filesystem::directory_iterator(std::getenv("MLPVIZ_SOURCE") + std::string("/examples"))) {
    const std::string name = entry.path().filename();
    if (name.ends_with(".sh") && done.insert(name).second)
      shell.output("\"$MLPVIZ_SOURCE\"/examples/" + name);
  }
  return shell;
}

double answer(const std::string& sweep, const NamedRow& varied, const std::string& figure) {
  for (const NamedRow& row : named_rows(after_examples(), sweep + "/groups.csv")) {
    if (std::includes(row.begin(), row.end(), varied.begin(), varied.end())) return number_at(row, figure);
  }
  throw std::runtime_error("no such group in " + sweep);
}

}  // namespace

TEST_CASE("a higher rate is quicker, until it is too high") {
  const auto at = [](const char* eta, const char* figure) {
    return answer("learning-rate/one-start", {{"eta", eta}}, figure);
  };
  CHECK(at("2", "epochs_median") < at("0.5", "epochs_median") / 3);
  CHECK(at("50", "converged") == 0);
}

TEST_CASE("weights that have learned AND do not help XOR") {
  CHECK(answer("earlier-weights/sweep", {{"weights", "untrained"}, {"problem", "xor"}}, "converged") == 1);
  CHECK(answer("earlier-weights/sweep", {{"weights", "and"}, {"problem", "xor"}}, "converged") == 0);
}

TEST_CASE("AND needs no hidden neuron and XOR two, and 64 need a lower rate") {
  const auto converged = [](const char* problem, const char* hidden) {
    return answer("hidden-neurons/widths", {{"problem", problem}, {"hidden", hidden}}, "converged");
  };
  CHECK(converged("and", "none") == 1);
  CHECK(converged("xor", "1") == 0);
  CHECK(converged("xor", "2") > 0.6);
  CHECK(converged("xor", "64") < 0.1);
  CHECK(answer("hidden-neurons/wide", {{"eta", "0.2"}}, "converged") > 0.9);
}

TEST_CASE("two outputs are somewhat quicker") {
  const auto epochs = [](const char* problem) {
    return answer("two-outputs", {{"problem", problem}, {"hidden", "4"}}, "epochs_median");
  };
  CHECK(epochs("xor-two-outputs") < epochs("xor"));
}

// In double precision, starts on [-10, 10] stick one time in four, and on [-1, 1] never.
TEST_CASE("the trapezoid sticks from wide starts only") {
  CHECK(answer("starting-range", {{"init", "uniform:-1..1"}}, "converged") == 1);
  CHECK(answer("starting-range", {{"init", "uniform:-10..10"}}, "converged_low") < 0.75);
  CHECK(answer("starting-range", {{"init", "uniform:-10..10"}}, "converged_high") > 0.7);
}

TEST_CASE("decay and dropout help on every draw of the points, and early stopping on the whole") {
  double gain_by_stopping = 0;
  for (const char* draw : {"1", "2", "3", "4", "5"}) {
    const auto r2 = [&](const std::string& cure) {
      return answer("overfitting/sweep", {{"data_seed", draw}, {"problem", cure + ".json"}},
                    "test_r2_median");
    };
    CHECK(r2("decay") > r2("untreated") + 0.05);
    CHECK(r2("dropout") > r2("untreated") + 0.05);
    gain_by_stopping += (r2("early-stopping") - r2("untreated")) / 5;
  }
  CHECK(gain_by_stopping > 0.1);
}

TEST_CASE("GNU parallel gives the bytes of the whole sweep" * needing("parallel")) {
  const Shell shell;
  shell.output(R"(
    set -e
    set -- --problem xor --vary 'levels=0,1;0.1,0.9' --title "It's a test" --seeds 1..20 --size 320x180
    HOME=$PWD "$MLPVIZ_SOURCE"/examples/parallel.sh 'two words' 3 "$@"
    mlpviz sweep "$@" --out whole)");
  CHECK(shell.run("diff -r whole 'two words/sweep'").status == 0);
}

}  // namespace mlpviz::testing
