#include <doctest/doctest.h>
#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "support/shell.h"

namespace mlpviz::testing {
namespace {

// Made up: the length decides the kind, and the price is 1000 + 2 * length.
std::string parcels_table() {
  const std::array<std::string, 3> kinds{"small", "=medium", "large"};
  std::string text = "id,length,colour,price,kind\n";
  for (int row = 0; row < 90; ++row) {
    const int length = 100 * (row % 3) + row / 3;
    text += fmt::format("{},{},{},{},{}\n", row + 1, length, row % 2 == 0 ? "red" : "blue", 1000 + 2 * length,
                        kinds.at(row % 3));
  }
  return text + "91,7,red,NA,NA\n";
}

}  // namespace

TEST_CASE("a table is learned with no other flag, and its figures are honest") {
  const Shell shell;
  shell.write("parcels.csv", parcels_table());
  const Ran ran = shell.run("mlpviz train --data parcels.csv --frames none --json");
  const auto summary = nlohmann::json::parse(ran.out);
  CHECK(summary["out"] == "runs/parcels-001");
  CHECK(summary["test_patterns"] == 18);
  CHECK(summary["test_accuracy"] == 1);
  CHECK(summary["test_largest_class"].get<double>() == doctest::Approx(1.0 / 3));

  const auto decisions = nlohmann::json::parse(shell.read("runs/parcels-001/run.json"))["decisions"];
  CHECK(decisions.size() >= 2);
  for (const auto& decision : decisions) CHECK(contains(ran.err, decision.get<std::string>()));
  CHECK(shell.run("mlpviz train --data parcels.csv --frames none --quiet").err.empty());

  const CsvRows predictions = csv_rows(shell.read("runs/parcels-001/predictions.csv"));
  REQUIRE(predictions.size() == 91);
  CHECK(predictions[0] == std::vector<std::string>{"row", "part", "target", "prediction"});
  for (std::size_t row = 1; row <= 90; ++row) CHECK(predictions[row][0] == std::to_string(row));
  CHECK(predictions[2][2] == "'=medium");
  CHECK(std::ranges::count_if(predictions, [](const auto& row) { return row[1] == "test"; }) == 18);
}

TEST_CASE("predictions are in the user's units, with a line for each row") {
  const Shell shell;
  shell.write("parcels.csv", parcels_table());
  shell.output(
      "mlpviz train --data parcels.csv --inputs length,colour --target price --frames none --out run "
      "--expect 'test_r2>0.99'");
  const CsvRows answers =
      csv_rows(shell.output("printf 'colour;length\\nred;110\\nblue;\\n' | mlpviz predict run --data -"));
  REQUIRE(answers.size() == 3);
  CHECK(answers[0].back() == "price");
  CHECK(std::stod(answers[1].back()) == doctest::Approx(1220).epsilon(0.01));
  CHECK(std::stod(answers[2].back()) == doctest::Approx(1229).epsilon(0.03));  // at the median length
  CHECK(shell.output("printf 'colour;length\\nblue;\\n' | mlpviz predict run --data - --gaps drop")
            .ends_with(",blue,\n"));
  CHECK(csv_rows(shell.output("mlpviz predict run/weights.json --input 110,red"))[1] == answers[1]);
  shell.check_refuses("mlpviz predict run --input 110", "--input");
  shell.check_refuses("mlpviz predict run", "--input");
}

TEST_CASE("saved weights bring their columns and scaling") {
  const Shell shell;
  shell.write("parcels.csv", parcels_table());
  shell.output(
      "mlpviz train --data parcels.csv --target price --inputs length --frames none --out first; head -20 "
      "parcels.csv > few.csv;"
      "mlpviz train --data few.csv --weights first --epochs 0 --frames none --out second --expect 'r2>0.99' "
      "&&"
      "cmp first/weights.json second/weights.json");
  shell.output("mlpviz train --data few.csv --weights <(cat first/weights.json) --epochs 1 --frames none");
  shell.check_refuses("mlpviz train --data few.csv --weights first --hidden 3", "--hidden has no effect");
}

TEST_CASE("a run finds its table by checksum, and keeps one from standard input") {
  const Shell shell;
  shell.write("parcels.csv", parcels_table());
  const std::string train = "mlpviz train --epochs 3 --frames none ";
  shell.output(train + "--data - --out piped < parcels.csv && mv piped moved &&" + train +
               "--problem moved/run.json --out again && diff -r moved again");
  shell.output(train +
               "--data parcels.csv --out run && mv parcels.csv new.csv && head -50 new.csv > other.csv");
  shell.check_refuses(train + "--problem run/run.json", "--data");
  shell.check_refuses(train + "--problem run/run.json --data other.csv", "checksum");
  shell.output(train + "--problem run/run.json --data new.csv --out found && diff -r -x run.json run found");
}

TEST_CASE("a table of few different rows is learned as well as it can be") {
  const Shell shell;
  shell.output(R"(
    for k in $(seq 30); do printf 'on,on,same\non,off,other\noff,on,other\noff,off,same\n'; done > switches.csv
    mlpviz train --data switches.csv --frames none --expect 'test_accuracy==1 && test_patterns==24')");
}

TEST_CASE("functions and rows of any size are learned with no flag") {
  const Shell shell;
  shell.write("fuel.json", R"({"rows": [[900, 4.5], [1300, 6.1], [1700, 7.9], [2400, 11.2]]})");
  shell.write("slope.json", R"({"hidden": "none", "rows": [[2, 5.1], [5, 10.9], [9, 19.2]]})");
  for (const char* data : {"--formula '7*x^2'", "--formula '500-40*x'", "--formula '30*x*y'",
                           "--formula 'x/1e7'", "--problem fuel.json", "--problem slope.json"})
    shell.output(fmt::format("mlpviz train {} --epochs 4000 --frames none --expect 'r2>0.99'", data));
}

TEST_CASE("given weights keep their way with gaps, and a note says if they are tested on another split") {
  const Shell shell;
  shell.write("parcels.csv", parcels_table() + "92,NA,red,1000,small\n");
  const std::string train = "mlpviz train --data parcels.csv --epochs 1 --frames none ";
  shell.output(train + "--gaps drop --out first");
  CHECK_FALSE(contains(shell.run(train + "--weights first --expect 'patterns==72' || echo may have >&2").err,
                       "may have"));
  CHECK(contains(shell.run(train + "--weights first --data-seed 2").err, "may have been trained on"));
}

TEST_CASE("a full batch is not shuffled, so its run repeats from run.json") {
  const Shell shell;
  shell.output(
      "mlpviz train --problem hole-in-square --batch full --epochs 5 --frames none --out first; "
      "mlpviz train --problem first/run.json --out again; cmp first/weights.json again/weights.json");
  CHECK_FALSE(contains(shell.read("first/run.json"), "shuffle"));
}

TEST_CASE("on a table, the usual rate of sgd is smaller under momentum and in small batches") {
  const Shell shell;
  shell.write("line.csv", "x,y\n0.5,1.5\n1.5,2.5\n2.5,4.5\n");
  const std::string command = "mlpviz train --data line.csv --frames none --optimizer ";
  CHECK(contains(shell.output(command + "sgd"), "--eta 0.1 "));
  CHECK(contains(shell.output(command + "sgd --batch 1"), "--eta 0.01 "));
  CHECK(contains(shell.output(command + "nesterov --momentum 0.9"), "--eta 0.01 "));
}

}  // namespace mlpviz::testing
