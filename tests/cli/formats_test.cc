#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/shell.h"

namespace mlpviz::testing {

TEST_CASE("an ARFF file with dates and a sentinel trains, repeats and predicts alike from any source") {
  const Shell shell;
  shell.output(R"(set -e
    { printf '@relation trips\n@attribute who string\n@attribute day date "dd.MM.yyyy"\n'
      printf '@attribute "load in t" real\n@attribute gear {1,2,3}\n@attribute late {0,1}\n@data\n'
      for k in $(seq 40); do
        echo secret$k,$((k % 28 + 1)).03.2021,$((k % 9 ? k % 7 : -999)),$((k % 3 + 1)),$((k % 28 > 13))
      done; } > trips.arff
    train() { mlpviz train --frames none --epochs 20 "$@"; }
    train --data trips.arff --out file
    gzip < trips.arff | train --data - --out piped
    train --problem piped --out again
    for run in piped again; do cmp file/weights.json $run/weights.json; done
    train --data trips.arff --test-data trips.arff --out tested
    mlpviz sweep --data - --epochs 5 --seeds 1..2 --frames none --out swept < trips.arff
    mlpviz check file piped tested swept)");
  CHECK(shell.run("grep -r secret piped swept").status == 1);
  const auto inputs = nlohmann::json::parse(shell.read("file/weights.json"))["coding"]["inputs"];
  CHECK(inputs[0]["date"] == true);
  CHECK(inputs[1]["sentinel"] == -999);
  CHECK(inputs[2]["categories"].size() == 3);
  const CsvRows answers = csv_rows(shell.output("mlpviz predict file --data trips.arff"));
  REQUIRE(answers.size() == 41);
  CHECK(answers[9] == csv_rows(shell.output("mlpviz predict file --input 2021-03-10,NA,1"))[1]);
}

TEST_CASE("a run of version 1 keeps its dates as categories and its -999 as a number") {
  const Shell shell;
  const std::string run = "\"$MLPVIZ_SOURCE\"/tests/stored/dates";
  CHECK(shell.output("mlpviz predict " + run + " --input 2020-02,-999") ==
        "month,depth,flow\n2020-02,-999,6.80171\n");
  shell.output("set -e; mlpviz train --problem " + run + " --out new; cmp new/errors.csv " + run +
               "/errors.csv; mlpviz check new");
}

TEST_CASE("predict gives the outputs of a hidden layer") {
  const Shell shell;
  shell.write("net.json", R"({"layers": [
    {"activation": "relu", "weights": [[1, 2], [-1, 0], [0, 1]], "biases": [0, 0, 0.5]},
    {"activation": "linear", "weights": [[1, 1, -2]], "biases": [1]},
    {"activation": "sigmoid", "weights": [[1]], "biases": [0]}]})");
  CHECK(shell.output("mlpviz predict net.json --input 3,4 --layer 1") ==
        "x1,x2,h1_1,h1_2,h1_3\n3,4,11,0,4.5\n");
  const auto json =
      nlohmann::json::parse(shell.output("echo 3,4 | mlpviz predict net.json --data - --layer 2 --json"));
  CHECK(json["columns"].back() == "h2_1");
  CHECK(json["rows"][0] == nlohmann::json{3, 4, 3});
  shell.check_refuses("mlpviz predict net.json --input 3,4 --layer 3", "hidden layers 1 to 2");
  shell.check_refuses("mlpviz predict net.json --input 3,4 --layer 0", "no hidden layer 0");
}

TEST_CASE("an autoencoder answers with reconstructions in the user's units, or with its codes") {
  const Shell shell;
  shell.output(R"(set -e
    (echo a,b; for k in $(seq 20); do echo $((k * 3)),$((500 - k * 6)); done) > line.csv
    mlpviz train --data line.csv --autoencode --hidden 1 --activation linear --eta 0.02 --decay 0 --epochs 1000 \
      --frames none --out run)");
  const CsvRows rows = csv_rows(shell.output("echo 15,470 | mlpviz predict run --data -"));
  CHECK(rows.at(0) == std::vector<std::string>{"a", "b", "reconstructed_a", "reconstructed_b"});
  CHECK(std::stod(rows.at(1).at(3)) == doctest::Approx(470).epsilon(0.005));
  CHECK(shell.output("mlpviz predict run --input 15,470 --layer 1").starts_with("a,b,h1_1\n15,470,"));
}

}  // namespace mlpviz::testing
