#include <doctest/doctest.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "io/store/problems.h"
#include "support/shell.h"

namespace mlpviz::testing {
namespace {

nlohmann::json summary_of(const Shell& shell, const std::string& flags) {
  return nlohmann::json::parse(shell.output("mlpviz train --frames none --json " + flags));
}

}  // namespace

TEST_CASE("XOR gives a run folder and a summary that agree") {
  const Shell shell;
  const Ran ran = shell.run("mlpviz train --problem xor --eta 0.5 --frames 3 --log-weights");
  REQUIRE(ran.status == 0);
  CHECK(ran.err.empty());
  for (const char* part : {"Converged after", "--eta 0.5", "x1  x2  y  output", "runs/xor-001"})
    CHECK_MESSAGE(contains(ran.out, part), ran.out);
  CHECK(shell.output("cd runs/xor-001; LC_ALL=C ls . frames") ==
        ".:\nerrors.csv\nframes\nframes.csv\nindex.html\nrun.json\nsummary.json\nweights.csv\nweights."
        "json\n\nframes:\n0000.png\n0001.png\n0002.png\n");

  const auto summary = nlohmann::json::parse(shell.read("runs/xor-001/summary.json"));
  CHECK(summary["layers"] == nlohmann::json{2, 2, 1});
  CHECK(summary["epochs"].is_number_integer());
  const CsvRows errors = csv_rows(shell.read("runs/xor-001/errors.csv"));
  CHECK(errors[0] ==
        csv_rows("epoch,error,sse,max_error,accuracy,pattern_1,pattern_2,pattern_3,pattern_4")[0]);
  CHECK(errors[2][0] == "50");
  CHECK(errors.back()[0] == summary["epochs"].dump());
  CHECK(std::stod(errors.back()[1]) == summary["error"].get<double>());
  CHECK(csv_rows(shell.read("runs/xor-001/frames.csv")).back() ==
        std::vector<std::string>{"2", errors.back()[0], errors.back()[1]});

  const CsvRows weights = csv_rows(shell.read("runs/xor-001/weights.csv"));
  CHECK(weights.size() == errors.size());
  CHECK(weights[0].at(3) == "w1_2_1");
  CHECK(weights.back()[3] ==
        nlohmann::json::parse(shell.read("runs/xor-001/weights.json"))["layers"][0]["weights"][1][0].dump());
}

TEST_CASE("every built-in problem behaves as its file says" * doctest::test_suite("long")) {
  const Shell shell;
  for (const std::string& name : built_in_names()) {
    INFO(name);
    if (name == "fashion-mnist") continue;  // tests/data/images_test.cc gives it images
    if (name == "mnist") {
      shell.check_refuses("mlpviz train --problem mnist", "--data");
      continue;
    }
    const auto summary = summary_of(shell, fmt::format("--problem {0} --out {0}", name));
    const bool has_goal = nlohmann::json::parse(shell.read(name + "/run.json"))["stop"] != "none";
    const bool shows_a_failure = name.ends_with("local-minimum");
    if (has_goal) CHECK(summary["status"] == (shows_a_failure ? "epoch-limit" : "converged"));
    if (shows_a_failure) CHECK(summary.contains("diagnosis"));
  }
}

TEST_CASE("a listed problem's file trains like the built-in one") {
  const Shell shell;
  CHECK(shell.output(
            "mlpviz list nand > mine.json; mlpviz train --problem mine.json --frames none --json --out a") ==
        shell.output("mlpviz train --problem nand --frames none --json --out b"));
}

TEST_CASE("formulas are learned with no other flag") {
  const Shell shell;
  CHECK(summary_of(shell, "--formula 'sin(3*x)' --test-points 200")["test_r2"].get<double>() > 0.99);
  CHECK(summary_of(shell, "--formula 'x*y>0' --test-points 500")["test_accuracy"].get<double>() > 0.9);
}

TEST_CASE("run.json repeats a run after its folder has moved") {
  const Shell shell;
  shell.output("mlpviz train --problem or --frames none --out earlier");
  for (const std::string flags :
       {"--problem xor --levels 0.1,0.9 --csv-dialect excel-eu --momentum 0.5", "--problem mazur --epochs 3",
        "--problem or --weights earlier --stop none --epochs 9",
        "--problem hole-in-square --set radius=0.4 --epochs 3 --features 'x*y'"}) {
    INFO(flags);
    // The page says where given weights came from; every other file has the same bytes.
    shell.output(
        fmt::format("mlpviz train {} --frames 2 --size 320x180 --out first && mv first moved && "
                    "mlpviz train --problem moved/run.json --threads 1 --out again && diff -r -x index.html "
                    "moved again && "
                    "rm -r moved again",
                    flags));
  }
}

TEST_CASE("the perceptron learns AND, cycles on XOR, and has no hidden layer") {
  const Shell shell;
  CHECK(summary_of(shell, "--problem and --hidden none --activation step")["status"] == "converged");
  CHECK(summary_of(shell, "--problem xor --hidden none --activation step --epochs 99")["diagnosis"] ==
        "too-few-neurons");
  shell.check_refuses("mlpviz train --problem xor --activation step", "passes no gradient");
  CHECK(summary_of(shell, "--problem xor-by-hand")["accuracy"] == 1);
}

TEST_CASE("a false expectation gives status 1, and the files") {
  const Shell shell;
  const Ran ran = shell.run(
      "mlpviz train --problem xor --frames none --epochs 7 --out run --expect 'epochs<5' --expect 'error>0'");
  CHECK(ran.status == 1);
  CHECK(ran.err == "mlpviz: --expect 'epochs<5' is false: epochs is 7\n");
  CHECK(exists(shell / "run/summary.json"));
}

TEST_CASE("divergence gives status 3, advice and finite files") {
  const Shell shell;
  const Ran ran = shell.run("mlpviz train --problem trapezoid --eta 1000 --frames 2 --out run");
  CHECK(ran.status == 3);
  CHECK(contains(ran.err, "smaller learning rate"));
  CHECK(contains(shell.read("run/summary.json"), "\"diverged\""));
  CHECK(shell.run("grep -iwE 'nan|inf|null' run/*.csv run/*.json").status == 1);
}

TEST_CASE("a signal gives its status and a whole run") {
  const Shell shell;
  for (const auto& signal : {std::pair{"INT", 130}, std::pair{"TERM", 143}}) {
    const Ran ran = shell.run(fmt::format(
        "env --default-signal mlpviz train --problem xor --stop none --epochs 1e11 --log-every 1e6 --frames "
        "2 --out {0} & "
        "while kill -0 $! && [ ! -d {0}/.mlpviz-draft ]; do sleep 0.01; done; kill -{0} $!; wait $!",
        signal.first));
    CHECK(ran.status == signal.second);
    const auto summary = nlohmann::json::parse(shell.read(signal.first + std::string("/summary.json")));
    CHECK(summary["status"] == "interrupted");
    CHECK(csv_rows(shell.read(signal.first + std::string("/errors.csv"))).back()[0] ==
          summary["epochs"].dump());
  }
}

}  // namespace mlpviz::testing
