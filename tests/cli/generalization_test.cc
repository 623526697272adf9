// Validation, schedules, class weights and autoencoders, through every command.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "support/named_rows.h"

namespace mlpviz::testing {
namespace {

nlohmann::json json_in(const Shell& shell, const std::string& file) {
  return nlohmann::json::parse(shell.read(file));
}

// 200 rows, of which 20 are of class 7 and the others of class 3. The classes overlap.
void write_uneven_table(const Shell& shell) {
  std::string table = "a,b,kind\n";
  for (int row = 0; row < 200; ++row)
    table += fmt::format("{:.3f},{:.3f},{}\n", std::sin(row * row) + (row % 10 == 0 ? 0.8 : 0),
                         std::cos(7 * row), row % 10 == 0 ? 7 : 3);
  shell.write("t.csv", table);
}

std::set<std::string> rows_of_part(const Shell& shell, const std::string& run, const std::string& part) {
  std::set<std::string> rows;
  for (const NamedRow& row : named_rows(shell, run + "/predictions.csv"))
    if (row.at("part") == part) rows.insert(row.at("row"));
  return rows;
}

}  // namespace

TEST_CASE("early stopping keeps the weights that a run to the best epoch ends with") {
  const Shell shell;
  const std::string train =
      "mlpviz train --problem overfitting --validation-split 0.25 --dropout 0.1 --schedule linear:400 "
      "--log-every 1 ";
  shell.output(train + "--patience 30 --frames 4 --out best; " + train +
               "--patience 30 --keep last --frames none --out last");
  const std::vector<NamedRow> log = named_rows(shell, "best/errors.csv");
  const auto lowest = std::ranges::min_element(
      log.begin(), log.end(), {}, [](const NamedRow& row) { return number_at(row, "validation_error"); });
  const auto best = lowest - log.begin();
  const nlohmann::json summary = json_in(shell, "best/summary.json");
  CHECK(summary["status"] == "stopped-early");
  CHECK(summary["best_epoch"] == best);
  CHECK(summary["epochs"] == best + 30);
  CHECK(summary["test_error"] == number_at(*lowest, "test_error"));
  CHECK(json_in(shell, "last/summary.json")["test_error"] == number_at(log.back(), "test_error"));
  CHECK(number_at(log.at(21), "eta") == doctest::Approx(0.003 * (1 - 20.0 / 400)).scale(0));
  shell.output(
      train +
      fmt::format(
          "--epochs {} --keep last --frames none --out short; cmp short/weights.json best/weights.json",
          best));
  const std::vector<std::string> drawn = column_of(named_rows(shell, "best/frames.csv"), "epoch");
  CHECK(std::vector(drawn.begin() + 2, drawn.end()) ==
        std::vector{std::to_string(best + 30), std::to_string(best)});
  CHECK(shell.run("mlpviz render best --out again").err.empty());
  shell.output("mlpviz check best last; cmp best/frames/0002.png again/frames/0002.png");
}

TEST_CASE("the test part decides nothing") {
  const Shell shell;
  const std::string train =
      "mlpviz train --problem overfitting --validation-split 0.25 --patience 50 --frames none ";
  shell.output(train + "--out a; " + train + "--test-points 3 --out b; cmp a/weights.json b/weights.json");
  CHECK(json_in(shell, "a/summary.json")["test_error"] != json_in(shell, "b/summary.json")["test_error"]);
}

TEST_CASE("each run of a sweep is the run of train, with every means of generalizing") {
  const Shell shell;
  write_uneven_table(shell);
  const std::string flags =
      "--data t.csv --hidden 5 --epochs 40 --validation-split 0.3 --schedule cosine --class-weights balanced "
      "--init normal:0.5 --frames none ";
  shell.output("mlpviz sweep " + flags +
               "--vary dropout=0.1,0.4 --vary patience=3,none --seeds 1..20 --out s; mlpviz check s");
  const std::vector<NamedRow> runs = named_rows(shell, "s/runs.csv");
  CHECK(std::ranges::count(column_of(runs, "status"), "stopped-early") > 0);
  for (std::size_t k = 0; k < runs.size(); k += 13) {
    const NamedRow& run = runs[k];
    const auto alone = nlohmann::json::parse(
        shell.output(fmt::format("mlpviz train {} --dropout {} --patience {} --seed {} --json", flags,
                                 run.at("dropout"), run.at("patience"), run.at("seed"))));
    CHECK(alone["status"] == run.at("status"));
    for (const char* figure :
         {"epochs", "best_epoch", "error", "validation_error", "test_error", "test_balanced_accuracy"})
      CHECK(alone[figure] == number_at(run, figure));
  }
}

TEST_CASE("a sweep's curve is that of training, whichever epoch is kept") {
  const Shell shell;
  const std::string flags =
      " --problem overfitting --validation-split 0.25 --epochs 600 --frames none --log-every 100 ";
  shell.output("mlpviz sweep" + flags + "--seeds 2 --out s; mlpviz train" + flags + "--seed 2 --out t");
  CHECK(json_in(shell, "t/summary.json")["best_epoch"] < 600);
  CHECK(column_of(named_rows(shell, "s/curves.csv"), "error_median") ==
        column_of(named_rows(shell, "t/errors.csv"), "error"));
}

TEST_CASE("training on from good weights keeps them, if nothing better comes") {
  const Shell shell;
  const std::string train = "mlpviz train --problem sine --validation-split 0.3 --frames none ";
  shell.output(
      train + "--out good; " + train +
      "--weights good --eta 0.5 --stop none --epochs 2 --out on; cmp good/weights.json on/weights.json");
  CHECK(json_in(shell, "on/summary.json")["best_epoch"] == 0);
}

TEST_CASE("too little patience is named as the cause") {
  const std::string train =
      "mlpviz train --problem overfitting --validation-split 0.25 --seed 3 --frames none --json --patience ";
  const Shell shell;
  const auto hasty = nlohmann::json::parse(shell.output(train + "10"));
  CHECK(hasty["diagnosis"] == "kept-too-early");
  CHECK(contains(hasty.value("advice", ""), "--patience 100"));
  CHECK_FALSE(nlohmann::json::parse(shell.output(train + "100")).contains("diagnosis"));
}

TEST_CASE("every view draws a run with class weights, validation and few test patterns") {
  const Shell shell;
  write_uneven_table(shell);
  const std::string flags = " --data t.csv --hidden 3 --epochs 3 --validation-split 0.2 ";
  shell.output(
      "mlpviz train" + flags +
      "--class-weights balanced --dropout 0.1 --frames 2 --out run --views "
      "network,input,hidden,plane,error,outputs,neurons,landscape,gradients,activations,transfer,confusion");
  CHECK(named_rows(shell, "run/frames.csv").at(0).at("epoch") == "0");
  CHECK(contains(shell.output("mlpviz sweep" + flags + "--vary class-weights=none,balanced --seeds 1..2"),
                 "highest balanced"));
}

TEST_CASE("the parts share no row, and fewer training rows are among more") {
  const Shell shell;
  write_uneven_table(shell);
  const std::string train = "mlpviz train --data t.csv --validation-split 0.25 --epochs 1 --frames none ";
  shell.output(train + "--train-rows 10 --out few; " + train + "--train-rows 50 --out more; " + train +
               "--out all");
  CHECK(rows_of_part(shell, "all", "train").size() == 120);
  CHECK(rows_of_part(shell, "all", "validation").size() == 40);
  CHECK(named_rows(shell, "all/predictions.csv").size() == 200);
  CHECK(rows_of_part(shell, "few", "validation") == rows_of_part(shell, "all", "validation"));
  CHECK(rows_of_part(shell, "few", "test") == rows_of_part(shell, "all", "test"));
  CHECK(rows_of_part(shell, "few", "train").size() == 10);
  CHECK(std::ranges::includes(rows_of_part(shell, "more", "train"), rows_of_part(shell, "few", "train")));
  CHECK(json_in(shell, "more/summary.json")["largest_class"] == 0.9);
  shell.check_refuses(train + "--train-rows 121", "only 120 patterns");
}

TEST_CASE("a rare class that is missed is named, and weights find it") {
  const Shell shell;
  write_uneven_table(shell);
  const std::string train =
      "mlpviz train --data t.csv --test-split 0 --hidden none --epochs 200 --class-names sound,faulty "
      "--frames none ";
  CHECK(contains(shell.output(train + "--out plain"), "--class-weights"));
  CHECK(contains(json_in(shell, "plain/summary.json").value("note", ""), "'faulty'"));
  shell.output(train + "--class-weights balanced --out balanced");
  std::map<std::string, double> found;
  for (const NamedRow& row : named_rows(shell, "balanced/predictions.csv"))
    found[row.at("target")] += row.at("target") == row.at("prediction") ? 1 : 0;
  CHECK(found["faulty"] >= 10);
  CHECK(json_in(shell, "balanced/summary.json")["balanced_accuracy"].get<double>() ==
        doctest::Approx((found["faulty"] / 20 + found["sound"] / 180) / 2));
  // 200 / (2 * 180) and 200 / (2 * 20)
  shell.output(train +
               "--class-weights 0.55555556,5 --out typed; cmp typed/weights.json balanced/weights.json");
  CHECK(contains(shell.output("mlpviz train --data t.csv --weights plain --epochs 1 --frames none --out on; "
                              "mlpviz check on; mlpviz predict on --data t.csv"),
                 "p_sound,p_faulty"));
}

TEST_CASE("an autoencoder takes all of a table's columns, and goes on from its own weights") {
  const Shell shell;
  std::string table = "a,b,c,side\n";
  for (int row = 0; row < 100; ++row) {
    const double a = std::sin(row);
    table +=
        fmt::format("{:.4f},{:.4f},{:.4f},{}\n", a, 50 * a + 7, std::cos(3 * row), a > 0 ? "up" : "down");
  }
  shell.write("t.csv", table);
  shell.output(
      "mlpviz train --data t.csv --autoencode --target side --frames 1 --out three; mlpviz train --data "
      "t.csv --autoencode --epochs 5 --frames 1 --out all;"
      "mlpviz train --data t.csv --weights three --epochs 0 --frames none --out on; mlpviz check three all "
      "on");
  CHECK(contains(shell.output("mlpviz train --problem students --autoencode --epochs 1 --frames none"),
                 "2-32-2-32-2"));
  CHECK(json_in(shell, "all/summary.json")["layers"] == std::vector{5, 32, 2, 32, 5});
  CHECK(json_in(shell, "three/summary.json")["test_r2"] > 0.99);
  CHECK(json_in(shell, "on/summary.json")["error"] == json_in(shell, "three/summary.json")["error"]);
  const CsvRows answer = csv_rows(shell.output("mlpviz predict three --input 0.5,32,0"));
  CHECK(std::stod(answer.at(1).at(answer[0].size() - 2)) == doctest::Approx(32).epsilon(0.1));
}

TEST_CASE("normal starting weights have their deviation") {
  const Shell shell;
  shell.output(
      "mlpviz train --problem xor --hidden 100,100 --init normal:0.25 --epochs 0 --frames none --out run");
  double squares = 0;
  int within_one = 0;
  for (const auto weights = json_in(shell, "run/weights.json")["layers"][1]["weights"];
       const auto& neuron : weights) {
    for (const double weight : neuron) {
      squares += weight * weight;
      within_one += std::abs(weight) < 0.25 ? 1 : 0;
    }
  }
  CHECK(std::abs(std::sqrt(squares / 10'000) - 0.25) < 0.006);
  CHECK(std::abs(within_one - 6827) < 150);
}

TEST_CASE("the hole ends above 98% for nearly every seed") {
  const Shell shell;
  shell.output("mlpviz sweep --problem hole-in-square --seeds 1..4 --frames none --out s");
  for (const NamedRow& run : named_rows(shell, "s/runs.csv")) CHECK(number_at(run, "test_accuracy") > 0.98);
}

TEST_CASE("means of generalizing that cannot apply are refused") {
  const Shell shell;
  for (const auto& [flags, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"xor --patience 5", "--validation-split"},
           {"xor --keep last", "--validation-split"},
           {"and --hidden none --dropout 0.5", "without a hidden layer"},
           {"xor --dropout 1", "below 1"},
           {"xor --optimizer rprop --schedule cosine", "with rprop"},
           {"xor --schedule step:10", "step:100:0.5"},
           {"xor --schedule step:10:2", "at most 1"},
           {"xor --class-weights 1,2,3", "there are 2 classes"},
           {"xor --class-weights 0,0", "above 0"},
           {"sine --class-weights balanced", "no single column of classes"},
           {"xor --class-names a,a", "two classes are named 'a'"},
           {"xor --autoencode --class-names a,b", "with --autoencode"},
           {"mazur --validation-split 0.5", "none can be held out"},
           {"xor --init normal:0", "above 0"}})
    shell.check_refuses(std::string("mlpviz train --problem ") + flags, cause);
}

}  // namespace mlpviz::testing
