#include <doctest/doctest.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/random.h"
#include "core/base/text.h"
#include "support/named_rows.h"

namespace mlpviz::testing {
namespace {

// `varied` maps the columns of runs.csv to what goes before their values in a command.
void check_rows_replay(const Shell& shell, const std::string& common, const std::string& vary,
                       const NamedRow& varied, std::size_t stride) {
  INFO(common, " ", vary);
  shell.output(fmt::format("mlpviz sweep {} {} --frames none --out s --overwrite", common, vary));
  const std::vector<NamedRow> rows = named_rows(shell, "s/runs.csv");
  for (std::size_t k = 0; k < rows.size(); k += stride) {
    std::string command = "mlpviz train --frames none --json --out t --overwrite " + common;
    for (const auto& column : varied) command += " " + column.second + rows[k].at(column.first);
    INFO(command);
    const auto summary = nlohmann::json::parse(shell.run(command).out);
    for (const auto& cell : rows[k]) {
      INFO(cell.first);
      if (varied.contains(cell.first)) continue;
      REQUIRE(summary.contains(cell.first) == !cell.second.empty());
      if (cell.second.empty()) continue;
      const nlohmann::json& value = summary[cell.first];
      CHECK(value == (value.is_string() ? nlohmann::json(cell.second) : nlohmann::json::parse(cell.second)));
    }
  }
}

}  // namespace

TEST_CASE("rows of runs.csv equal single runs, over random settings and thread counts") {
  const Shell shell;
  Random random(1, Stream::weights);
  const auto one_of = [&](const std::vector<std::string>& flags) {
    return flags[random.below(flags.size())] + " ";
  };
  for (int round = 0; round < 12; ++round) {
    std::string common;
    for (const std::vector<std::string>& flags : std::vector<std::vector<std::string>>{
             {"--problem xor --epochs 600", "--problem trapezoid --epochs 90",
              "--problem hole-in-square --points 30 --test-points 9 --epochs 25"},
             {"--activation sigmoid", "--activation tanh", "--activation relu"},
             {"--momentum 0.8", "--optimizer adam", "--optimizer rprop", "--decay 0.001"},
             {"", "--batch 3", "--batch full"},
             {"--shuffle", "--no-shuffle"},
             {"--stop none", "--stop error=0.04", "--stop max-error=0.4"},
             {"--threads 1", "--threads 3"}})
      common += one_of(flags);
    if (contains(common, "rprop") && contains(common, "--batch 3")) continue;
    if (contains(common, "rprop") || contains(common, "--batch full"))  // a full batch has no order
      common = replaced(replaced(common, "--no-shuffle", ""), "--shuffle", "");
    check_rows_replay(shell, common, "--vary eta=0.05,0.7 --vary hidden=2,5-3 --seeds 1..20",
                      {{"eta", "--eta "}, {"hidden", "--hidden "}, {"seed", "--seed "}}, 13);
  }
}

TEST_CASE("so do rows with varied problems, parameters, data, limits and weights") {
  const Shell shell;
  check_rows_replay(shell, "--stop none", "--vary problem=and,trapezoid --vary epochs=0,40 --seeds 5,2",
                    {{"problem", "--problem "}, {"epoch_limit", "--epochs "}, {"seed", "--seed "}}, 1);
  check_rows_replay(
      shell, "--problem hole-in-square --points 40 --epochs 10",
      "--vary radius=0.5,0.7 --vary data-seed=1,2 --vary output_activation=tanh,softmax --seeds 3",
      {{"radius", "--set radius="},
       {"data_seed", "--data-seed "},
       {"output_activation", "--output-activation "},
       {"seed", "--seed "}},
      1);
  shell.output("for seed in 1 2; do mlpviz train --problem or --seed $seed --frames none --out w$seed; done");
  check_rows_replay(shell, "--problem and --epochs 50", "--vary weights=w1,w2",
                    {{"weights", "--weights "}, {"seed", "--threads "}}, 1);
  shell.output(
      "seq 40 | awk 'BEGIN { print \"a,b,y\" } { print $1 \",\" $1 % 7 \",\" $1 / 3 + $1 % 7 }' >t.csv");
  check_rows_replay(shell, "--data t.csv --epochs 5",
                    "--vary scale=minmax,standard --vary optimizer=sgd,adam --seeds 1",
                    {{"scale", "--scale "}, {"optimizer", "--optimizer "}, {"seed", "--seed "}}, 1);
}

TEST_CASE("diverging runs are results, and leave their neighbours alone") {
  const Shell shell;
  check_rows_replay(shell, "--problem trapezoid --epochs 60", "--vary eta=0.2,1000,0.3 --seeds 1..6",
                    {{"eta", "--eta "}, {"seed", "--seed "}}, 2);
  CHECK(column_of(named_rows(shell, "s/groups.csv"), "diverged") == std::vector<std::string>{"0", "1", "0"});
  CHECK(shell.run("grep -rwiE 'nan|inf|null' s").status == 1);
}

TEST_CASE("a curve of one seed is that run's log, and keeps its last error") {
  const Shell shell;
  shell.output("mlpviz sweep --problem xor --seeds 1 --log-every 500 --frames none --out s");
  shell.output("mlpviz train --problem xor --seed 1 --log-every 500 --frames none --out t");
  std::vector<std::string> logged = column_of(named_rows(shell, "t/errors.csv"), "error");
  REQUIRE(logged.size() < 20);
  logged.resize(41, logged.back());
  CHECK(column_of(named_rows(shell, "s/curves.csv"), "error_median") == logged);
}

TEST_CASE("the printed commands replay a typical and a stuck run") {
  const Shell shell;
  const std::string text = shell.output(
      "mlpviz sweep --problem xor --momentum 0.1 --vary optimizer=sgd,rprop --vary 'levels=0,1;0.1,0.9' "
      "--seeds 1..30 --frames none --out s");
  std::vector<std::string> statuses;
  for (const std::string_view line : split(text, "\n")) {
    if (!line.starts_with("mlpviz train")) continue;
    statuses.push_back(
        nlohmann::json::parse(shell.output(std::string(line) + " --frames none --json"))["status"]);
  }
  CHECK(statuses == std::vector<std::string>{"converged", "epoch-limit"});
  // rprop refuses --momentum, so its commands must do without.
  CHECK(shell.output("grep -o 'mlpviz train[^<]*rprop[^<]*' s/index.html | head -n 1").find("momentum") ==
        std::string::npos);
}

}  // namespace mlpviz::testing
