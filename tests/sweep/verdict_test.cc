#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/base/names.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "support/named_rows.h"

namespace mlpviz::testing {
namespace {

nlohmann::json trained(const Shell& shell, const std::string& flags) {
  const Ran ran = shell.run("mlpviz train --frames none --json --threads 1 --out t --overwrite " + flags);
  REQUIRE_MESSAGE(!ran.out.empty(), flags, ": ", ran.err);
  return nlohmann::json::parse(ran.out);
}

std::string line_with(const std::string& text, std::string_view part) {
  for (const std::string_view line : split(text, "\n")) {
    if (contains(line, part)) return std::string(trimmed(line));
  }
  return "";
}

// The flags after "try", with those of `flags` that they do not replace. Each flag has one word as its value.
std::string following(const std::string& advice, const std::string& flags) {
  const std::size_t start = advice.find("; try --");
  REQUIRE_MESSAGE(start != std::string::npos, flags, ": ", advice);
  std::string better =
      advice.substr(start + 6, std::min(advice.find(", or "), advice.size() - 1) - start - 6);
  const std::vector<std::string_view> words = split(flags, " ");
  for (std::size_t k = 0; k < words.size(); k += 2) {
    if (!contains(better, fmt::format("{} ", words[k])))
      better += fmt::format(" {} {}", words[k], words[k + 1]);
  }
  return better;
}

// In the user's units for regression, so that scaling does not count as help.
double loss_of(const nlohmann::json& summary) {
  const std::string part = summary.contains("test_patterns") ? "test_" : "";
  if (!summary.contains(part + "rmse")) return summary.value(part + "error", HUGE_VAL);
  return summary.value(part + "rmse", HUGE_VAL) * summary.value(part + "rmse", HUGE_VAL);
}

}  // namespace

TEST_CASE("each fault gets its name without a stop rule, in train and in sweep, and its advice helps" *
          doctest::test_suite("long")) {
  const Shell shell;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"overfitting", "--problem overfitting --epochs 5000"},
      {"too-much-decay", "--problem overfitting --epochs 2000 --decay 0.2"},
      {"too-much-decay", "--problem moons --epochs 150 --l1 0.3"},
      {"too-few-neurons", "--problem quadrants --epochs 100 --hidden none"},
      {"too-few-neurons", "--formula 'x^2' --epochs 200 --hidden none --eta 0.02"},
      {"unscaled", "--formula '300*x^3' --epochs 100 --scale none"},
      {"diverging", "--formula 'x+1' --epochs 15 --hidden none --batch full --eta 3"},
      {"diverging", "--formula 'x+1' --epochs 500 --hidden none --batch full --eta 3"},
      {"dead", "--problem sine --epochs 300 --activation relu --init-biases -9"},
      {"alike", "--problem biimplication --init zero --epochs 9000"},
      {"saturated", "--problem nor --epochs 2000 --init uniform:20..30"},
      {"improving", "--problem sine --epochs 100 --eta 0.00001"},
      {"oscillating", "--problem circle --epochs 60 --eta 20"},
      {"stuck", "--problem xor --seed 4"}};
  for (const auto& known : cases) {
    const std::string flags = known.second + " --stop none";
    INFO(flags);
    const nlohmann::json failed = trained(shell, flags);
    CHECK(failed.value("diagnosis", "") == known.first);
    CHECK(loss_of(trained(shell, following(failed.value("advice", ""), flags))) < 0.8 * loss_of(failed));
    // Enough seeds to be trained abreast, where the seed decides anything.
    shell.output("mlpviz sweep --frames none --out s --overwrite " + replaced(flags, "--seed 4", "") +
                 (contains(flags, "--init zero") ? "" : " --seeds 1..16"));
    CHECK(named_rows(shell, "s/runs.csv").at(failed["seed"].get<std::size_t>() - 1).at("diagnosis") ==
          known.first);
  }
}

TEST_CASE("advice is accepted, and helps in four cases of five, over random bad settings" *
          doctest::test_suite("long")) {
  const Shell shell;
  Random random(1, Stream::order);
  const auto one_of = [&](const std::vector<std::string>& flags) {
    return flags[random.below(flags.size())];
  };
  int followed = 0;
  int helped = 0;
  for (int seed = 1; seed <= 60; ++seed) {
    std::string flags =
        one_of({"--problem nand --epochs 900", "--problem quadrants --epochs 60",
                "--problem ascending --epochs 900", "--formula 'y>x^2' --epochs 150 --test-points 90",
                "--formula 'cos(4*x)' --epochs 150", "--formula '70*x*y' --epochs 150 --scale none"});
    flags += " " + one_of({"--eta 0.0004", "--eta 25", "--decay 0.5", "--l1 0.1", "--hidden none",
                           "--hidden 1", "--init uniform:-25..25", "--activation relu --init-biases -4",
                           "--momentum 0.995", "--optimizer adam --eta 2"});
    flags += fmt::format(" --seed {}", seed);
    const nlohmann::json before = trained(shell, flags);
    if (!before.contains("advice")) continue;
    ++followed;
    if (loss_of(trained(shell, following(before["advice"], flags))) < 0.95 * loss_of(before)) ++helped;
  }
  CHECK(followed > 40);
  CHECK(5 * helped >= 4 * followed);
}

TEST_CASE("a run that did well is not called failed, with however much noise") {
  const Shell shell;
  for (const char* flags :
       {"--problem xor", "--problem mazur", "--problem han-kamber", "--problem students",
        "--problem trapezoid", "--problem overfitting --epochs 250", "--problem gaussians --set noise=0.5",
        "--problem circle --set noise=0.4 --epochs 200",
        "--formula '40*x' --scale none --hidden none --epochs 50"})
    CHECK_MESSAGE(!trained(shell, std::string(flags) + " --stop none").contains("diagnosis"), flags);
}

TEST_CASE("at the lowest test error, a missed stop rule does not call for more epochs") {
  const nlohmann::json summary = trained(Shell(), "--problem overfitting --epochs 350");
  CHECK(summary["diagnosis"] == "noise-floor");
  CHECK_FALSE(contains(summary["advice"].get<std::string>(), "--epochs"));
}

TEST_CASE("classes that are drawn by lot are not reported as learned") {
  const Shell shell;
  shell.write("lot.json", R"json({"columns": [{"name": "x", "formula": "uniform(0,1)"},
      {"name": "won", "formula": "uniform(0,1)<0.2"}], "test_points": 200, "epochs": 100})json");
  const nlohmann::json summary = trained(shell, "--problem lot.json");
  CHECK(contains(summary.value("advice", ""), "no better than always answering the largest class"));
}

TEST_CASE(
    "held-out patterns decide the best combination, which is no failure, on the terminal and the page") {
  const Shell shell;
  for (const std::string_view stop : {"none", "error=0.003"}) {
    INFO(stop);
    const std::string text = shell.output(fmt::format(
        "mlpviz sweep --problem overfitting --vary decay=0,0.012,0.3 --seeds 4..6 --epochs 3000 --stop {} "
        "--frames none --out s --overwrite",
        stop));
    const std::vector<NamedRow> groups = named_rows(shell, "s/groups.csv");
    REQUIRE(number_at(groups[0], "error_median") < number_at(groups[1], "error_median"));
    for (const std::size_t other : {0UL, 2UL})
      REQUIRE(number_at(groups[1], "test_error_median") < number_at(groups[other], "test_error_median"));
    const std::string best = line_with(text, "← best");
    CHECK(best.starts_with("0.012 "));
    CHECK(trimmed(replaced(best, "← best", "")).ends_with(" -"));
    CHECK(contains(line_with(text.substr(text.find("of the best combination")), "mlpviz train"),
                   "--decay 0.012"));
    CHECK(contains(shell.read("s/index.html"), "<tr class=\"best\"><td>0.012</td>"));
  }
}

TEST_CASE("where every combination fails, none is called the best") {
  const std::string text = Shell().output(
      "mlpviz sweep --problem xor --hidden none --vary eta=0.1,1 --seeds 1..3 --epochs 200 --frames none");
  CHECK(contains(text, "← least bad"));
  CHECK_FALSE(contains(text, "best"));
}

TEST_CASE("the best row is shown even where the table is cut short") {
  const std::string text = Shell().output(
      "mlpviz sweep --problem sine --vary epochs=1..210 --eta 0.001 --no-shuffle --stop none --seeds 1 "
      "--frames none");
  CHECK(line_with(text, "←").starts_with("210 "));
  CHECK(contains(text, " 9 more"));
}

TEST_CASE("the diagnoses of the first release keep their names, which its ledgers hold") {
  const Shell shell;
  shell.output("mlpviz sweep --problem xor --seeds 1..7 --epochs 100 --shard 1/1 --out part");
  const Names names{"improving", "stuck", "oscillating", "saturated", "dead", "alike", "too-few-neurons"};
  std::string ledger;
  for (const auto& row : csv_rows(shell.read("part/ledger.csv"))) {
    for (std::size_t k = 0; k < row.size(); ++k)
      ledger += (k == 2 && row[0] != "run" ? names.at(std::stoul(row[0])) : row[k]) +
                (k + 1 < row.size() ? "," : "\n");
  }
  shell.write("part/ledger.csv", ledger);
  shell.output("mlpviz merge part --out whole");
  CHECK(column_of(named_rows(shell, "whole/runs.csv"), "diagnosis") == names);
}

}  // namespace mlpviz::testing
