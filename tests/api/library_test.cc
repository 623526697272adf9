#include <doctest/doctest.h>

#include <cmath>

#include "commands/report/expectations.h"
#include "mlpviz/predict.h"
#include "mlpviz/train.h"
#include "support/shell.h"

namespace mlpviz::testing {

TEST_CASE("the library trains XOR, draws it and predicts with it") {
  const Scratch place;
  const TrainedRun run = train({{"problem", "xor"}, {"frames", "2"}, {"out", place / "run"}});
  CHECK(run.status == "converged");
  CHECK(run.figures.at("error") <= 0.0005);
  CHECK(exists(run.folder / "frames/0001.png"));
  const CsvRows answers = csv_rows(predict(run.folder, {{"input", "0,1"}, {"input", "1,1"}}).text);
  CHECK(std::stod(answers.at(1).back()) > 0.9);
  CHECK(std::stod(answers.at(2).back()) < 0.1);
}

TEST_CASE("a stop token ends training at a whole epoch, and the files hold it") {
  const Shell place;
  std::stop_source stop;
  Monitor monitor;
  monitor.stop = stop.get_token();
  monitor.progress = [&](std::string_view, double share) {
    if (share >= 0.25) stop.request_stop();
  };
  const TrainedRun run = train(
      {{"problem", "xor"}, {"stop", "none"}, {"epochs", "1000"}, {"frames", "none"}, {"out", place / "run"}},
      monitor);
  CHECK(run.report.verdict == Verdict::interrupted);
  CHECK(run.status == "interrupted");
  CHECK(run.figures.at("epochs") == 250);
  CHECK(csv_rows(place.read("run/errors.csv")).back().at(0) == "250");
}

TEST_CASE("R² and rmse follow their definitions, in the user's units") {
  Coding coding;
  coding.targets = {{"y", {100, 10}, {}}};
  // The misses are 0, 0 and 1; the targets vary by 1 + 0 + 1 around their mean.
  const Fit fit = fit_of({3, 1, {1, 2, 4}}, {3, 1, {1, 2, 3}}, coding);
  CHECK(fit.r2 == 0.5);
  CHECK(fit.rmse == doctest::Approx(10 * std::sqrt(1.0 / 3)));
  CHECK_FALSE(fit_of({2, 1, {1, 2}}, {2, 1, {3, 3}}, coding).r2);
  CHECK(largest_class_share({4, 2, {1, 0, 0, 1, 0, 1, 0, 1}}) == 0.75);
}

TEST_CASE("an expectation on an absent figure is false") {
  const Figures figures{{"epochs", 10}, {"r2", std::nullopt}};
  CHECK(unmet_expectations({"epochs<11", "epochs==10"}, figures).empty());
  CHECK(unmet_expectations({"epochs<5", "r2<1"}, figures) ==
        std::vector<std::string>{"--expect 'epochs<5' is false: epochs is 10",
                                 "--expect 'r2<1' is false: r2 is absent"});
  CHECK_THROWS_AS(check_expectations({"epoch<5"}, figures), InputError);
  CHECK_THROWS_AS(check_expectations({"epochs=5"}, figures), InputError);
}

}  // namespace mlpviz::testing
