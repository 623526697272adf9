// Work that is broken off and resumed gives the folder that unbroken work gives.
#include "mlpviz/resume.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/random.h"
#include "io/files/checksum.h"
#include "io/files/files.h"
#include "io/files/json.h"
#include "mlpviz/sweep.h"
#include "mlpviz/train.h"
#include "support/shell.h"

namespace mlpviz::testing {
namespace {

const std::string kLearning =
    " --optimizer adam --eta 0.01 --batch 4 --shuffle --dropout 0.1 --validation-split 0.2 --patience none "
    "--hidden 6 --stop none ";
const std::string kSmallFrames = " --frames 4 --size 320x180 ";
const std::string kState = "run/mlpviz-resume/state.cbor";

// Made up, with a column that is not used.
std::string table_of(int rows) {
  std::string text = "name,a,b,kind\n";
  for (int row = 0; row < rows; ++row) {
    text += fmt::format("secret{},{},{},{}\n", row, row * 7 % 23, row * 5 % 17,
                        row * 7 % 23 + row % 5 > row * 5 % 17 + 9 ? "high" : "low");
  }
  return text;
}

// Kills the command, and then each resume, a random time after the folder has become resumable.
std::string killed_again_and_again(const std::string& command, std::uint64_t seed) {
  Random random(seed, Stream::order);
  std::string script = command + " --save-every 0.001 --out run <table.csv & ";
  script += "while kill -0 $! && [ ! -e run/mlpviz-resume ]; do sleep 0.002; done; ";
  for (int kill = 1; kill <= 4; ++kill) {
    script +=
        fmt::format("sleep 0.{:03}; kill -{} $!; wait $!; mlpviz resume run --save-every {} --threads {} & ",
                    random.below(150), kill == 3 ? "TERM" : "KILL", kill < 4 ? 0.001 : 30, 1 + kill % 2);
  }
  return script + "wait $!";
}

// Stops the work when its progress reaches `share`, which is at the same point on every machine.
struct StopAt {
  explicit StopAt(double share, std::string_view task = "Training") {
    monitor.stop = source.get_token();
    monitor.progress = [this, share, task](std::string_view now, double done) {
      if (now == task && done >= share) source.request_stop();
    };
  }

  std::stop_source source;
  Monitor monitor;
};

// Leaves `whole`, and `run` interrupted at epoch 200 of 800.
void interrupt_a_run(const Shell& shell, const std::string& seed = "1") {
  shell.write("table.csv", table_of(60));
  Options options{{"data", shell / "table.csv"},
                  {"epochs", "800"},
                  {"log-every", "100"},
                  {"patience", "none"},
                  {"validation-split", "0.2"},
                  {"schedule", "step:300:0.5"},
                  {"frames", "3"},
                  {"size", "320x180"},
                  {"seed", seed},
                  {"out", shell / "whole"}};
  train(options);
  options.back().value = shell / "run";
  REQUIRE(train(options, StopAt(0.25).monitor).figures.at("epochs") == 200);
}

void check_refuses_and_keeps(const Shell& shell, const std::string& command, std::string_view cause) {
  shell.output("rm -rf before; cp -r run before");
  shell.check_refuses(command, cause);
  shell.output("diff -r before run");
}

}  // namespace

TEST_CASE("a run of no epochs goes on to the files of a longer one") {
  const Shell shell;
  const std::string command = "mlpviz train --problem xor" + kSmallFrames;
  shell.output(command + "--epochs 9 --out whole && " + command + "--epochs 0 --out run");
  shell.output("mlpviz resume run --epochs 9 && diff -r whole run");
}

TEST_CASE("predict says that work is unfinished") {
  const Shell shell;
  interrupt_a_run(shell);
  CHECK(contains(shell.run("mlpviz predict run --input 1,2").err, "`mlpviz resume run` goes on"));
  shell.output("rm run/weights.json run/summary.json");
  shell.check_refuses("mlpviz train --problem xor --weights run", "`mlpviz resume run` goes on");
}

TEST_CASE("runs, sweeps and shards that are killed at random moments end with the bytes of unbroken work" *
          doctest::test_suite("long")) {
  const std::vector<std::string> commands{
      "train --data - --schedule cosine --class-weights balanced --views network,error --log-weights "
      "--epochs 4000" +
          kLearning + kSmallFrames,
      "train --problem xor --stop none --momentum 0.5 --epochs 1e6 --log-every 7000 --csv-dialect excel-eu" +
          kSmallFrames,
      // Its epochs are long enough to be saved half way.
      ("train --formula x*y --points 450000 --test-points 9 --hidden 3 --momentum 0.5 --eta 0.01 --batch 1 "
       "--shuffle --stop none --epochs 5 --frames none"),
      "sweep --data - --schedule linear --vary decay=0,0.01 --seeds 1..40 --epochs 400 --size 640x360" +
          kLearning,
      "sweep --problem xor --vary eta=0.5,1e30 --vary hidden=2,3 --seeds 1..600 --shard 2/3",
      "sweep --data table.csv --vary data-seed=1..3 --seeds 1 --epochs 2000 --frames none" + kLearning};
  for (std::uint64_t seed = 0; const std::string& command : commands) {
    INFO(command);
    const Shell shell;
    shell.write("table.csv", table_of(100));
    shell.output("mlpviz " + command + " --out whole <table.csv");
    shell.output(killed_again_and_again("mlpviz " + command, ++seed));
    CHECK(shell.output("diff -r whole run; ls") == "run\ntable.csv\nwhole\n");
  }
}

TEST_CASE("an interrupted run goes on where it stood, also when it has moved and its data has too") {
  const Shell shell;
  interrupt_a_run(shell);
  CHECK(contains(shell.read("run/mlpviz-resume/README.txt"), "mlpviz resume"));
  CHECK(shell.output("grep -rlE 'secret|" + shell.path().filename().string() + "' run || true") == "");
  check_refuses_and_keeps(shell, "mlpviz train --problem xor --out run", "`mlpviz resume run`");

  shell.output("mkdir away; cp -r run away");
  shell.check_refuses("mlpviz resume away/run", "say where it is now with --data");
  shell.output("mlpviz resume away/run --data table.csv && diff -r -x run.json whole away/run");

  const Ran ran = shell.run("mlpviz resume run --json");
  CHECK(contains(ran.err, "Going on after 200 epochs"));
  CHECK(ran.out == shell.read("whole/summary.json"));
  shell.output("diff -r whole run");
  CHECK(contains(shell.output("mlpviz resume run && diff -r whole run"), "run is complete"));
}

TEST_CASE("a run that was stopped in its frames gets them, and its video" * doctest::test_suite("long")) {
  const Shell shell;
  Options options{{"problem", "xor"},
                  {"frames", "30"},
                  {"size", "320x180"},
                  {"threads", "1"},
                  {"video", shell / "whole/v.gif"},
                  {"out", shell / "whole"}};
  train(options);
  options[4].value = shell / "v.gif";
  options[5].value = shell / "run";
  CHECK(train(options, StopAt(0.1, "Drawing").monitor).report.verdict == Verdict::interrupted);
  CHECK(resume(shell / "run").verdict == Verdict::done);
  shell.output("diff -r whole run && cmp v.gif whole/v.gif");
}

TEST_CASE("an interrupted shard keeps its runs in flight, and merge says how to go on") {
  const Shell shell;
  Options options{
      {"problem", "xor"}, {"seeds", "1..40"}, {"shard", "1/1"}, {"threads", "1"}, {"out", shell / "whole"}};
  sweep(options);
  options.back().value = shell / "run";
  CHECK(contains(sweep(options, StopAt(0.2).monitor).report.text, "mlpviz resume"));
  shell.check_refuses("mlpviz merge run", "`mlpviz resume run`");
  check_refuses_and_keeps(shell, "mlpviz resume run --epochs 30000", "a sweep keeps no weights");
  const Ran ran = shell.run("mlpviz resume run");
  CHECK(contains(ran.err, "of 40 runs finished"));
  CHECK_FALSE(contains(ran.err, " 0 "));
  shell.output("diff -r whole run");
  CHECK(contains(shell.output("mlpviz resume run"), "run is complete"));
}

TEST_CASE("under another limit, a run's files become those of its command with that limit" *
          doctest::test_suite("long")) {
  struct Case {
    std::string flags;
    int first;
    int second;
    std::string note;
  };
  // Wide layers of mostly silent ReLUs count as much work, and take little time.
  const std::string long_run =
      "--formula x*y --points 300 --hidden 180,180 --activation relu --init-biases -1 --batch full "
      "--optimizer adam --stop none ";
  const std::vector<Case> cases{
      {"--problem xor --stop none --log-weights" + kSmallFrames, 120, 333, "epoch 0"},
      {"--problem xor" + kSmallFrames, 5000, 9000, "converged"},
      {"--formula x --stop none --frames none --log-every 1", 100, 1000, "epoch 0"},
      {"--formula x --stop none --frames none --schedule cosine:50", 100, 1000, "epoch 0"},
      {long_run + "--views error" + kSmallFrames, 1013, 1111, "Going on after 1,013 epochs"}};
  for (const Case& each : cases) {
    INFO(each.flags);
    const Shell shell;
    const Ran ran = shell.run(
        fmt::format("mlpviz train {0} --epochs {1} --out run && mlpviz train {0} --epochs {2} --out whole && "
                    "mlpviz resume run --epochs {2} && diff -r whole run",
                    each.flags, each.first, each.second));
    CHECK_MESSAGE(ran.status == 0, ran.out, ran.err);
    CHECK(contains(ran.err, each.note));
  }
}

TEST_CASE("an interrupted run can get a limit whose log has fewer rows, or other rows") {
  for (const std::string limit : {"300", "900", "1000", "2000"}) {
    const Shell shell;
    train({{"formula", "x*x"},
           {"stop", "none"},
           {"log-weights", "true"},
           {"epochs", "800"},
           {"frames", "none"},
           {"out", shell / "run"}},
          StopAt(0.3).monitor);
    shell.output(fmt::format(
        "mlpviz train --formula x*x --stop none --log-weights --frames none --epochs {0} --out whole && "
        "mlpviz resume run --epochs {0} && diff -r whole run",
        limit));
  }
}

TEST_CASE("a folder of release 0.1.0 takes a higher limit, also without its hidden files") {
  const Shell shell;
  shell.output(
      "mkdir old; cp $MLPVIZ_SOURCE/tests/stored/table/* old; cp -r old run; "
      "mlpviz train --problem old/run.json --epochs 30 --out whole && mlpviz resume run --epochs 30 && "
      "diff -r whole run");
}

TEST_CASE("a run that overflows after a pause within its epoch returns to the whole epoch before") {
  const Shell shell;
  const std::string command =
      "mlpviz train --formula x*y --points 450000 --hidden 3 --activation linear --batch 1 --eta 0.5 "
      "--momentum 0.9 --frames none ";
  CHECK(shell.run(command + "--out whole").status == 3);
  CHECK(shell.run(command + "--save-every 0.001 --out run").status == 3);
  shell.output("diff -r whole run");
}

TEST_CASE("a limit that cannot give those files is refused") {
  const Shell shell;
  shell.output("mlpviz train --problem xor --schedule cosine --epochs 100 --frames none --out run");
  check_refuses_and_keeps(shell, "mlpviz resume run --epochs 200", "the cosine schedule");
  check_refuses_and_keeps(shell, "mlpviz resume run --epochs 50", "has had 100 epochs already");
  shell.check_refuses("mlpviz resume .", "nothing to go on with");
  shell.check_refuses("mlpviz resume absent", "is no folder");
}

TEST_CASE("a damaged state is refused by its cause, and the folder stays as it was") {
  const Shell shell;
  interrupt_a_run(shell, "2");
  shell.output("mv run other; rm -r whole");
  interrupt_a_run(shell);
  shell.output("cp -r run sound");

  std::string flipped = shell.read(kState);
  flipped[flipped.size() / 2] ^= 4;
  shell.write("flipped", flipped);
  std::string later;
  Json::to_cbor(Json{{"format", "mlpviz-state"}, {"version", 99}}, later);
  shell.write("later", later + Checksum().add(later).text());

  const std::vector<std::pair<std::string, std::string>> cases{
      {"truncate -s -100 " + kState, "state.cbor is damaged or cut short"},
      {"truncate -s 0 " + kState, "state.cbor is damaged or cut short"},
      {"cp flipped " + kState, "state.cbor is damaged or cut short"},
      {"cp later " + kState, "its version is 99"},
      {"cp other/mlpviz-resume/state.cbor " + kState, "another run's"},
      {"cp other/mlpviz-resume/* run/mlpviz-resume", "another run's"},
      {"truncate -s -5 run/mlpviz-resume/errors.csv", "errors.csv is missing or cut short"},
      {"sed -i s/800/900/ run/run.json", "run/run.json is not as it was"},
      {"sed -i s/800/900/ run/mlpviz-resume/run.json", "mlpviz-resume/run.json is not as it was"},
      {"echo x,1,2,low >> table.csv", "is not the data that the run had"}};
  for (const auto& damage : cases) {
    INFO(damage.first);
    shell.output("rm -r run; cp -r sound run; " + damage.first);
    check_refuses_and_keeps(shell, "mlpviz resume run", damage.second);
  }
  shell.write("table.csv", table_of(60));
  shell.output("rm " + kState + " && mlpviz resume run && diff -r whole run");
}

TEST_CASE("a folder that is being written is refused, and --overwrite loses no earlier work") {
  const Shell shell;
  shell.output("mlpviz train --problem xor --frames none --out run; cp -r run earlier");
  const Ran ran = shell.run(
      "mlpviz train --problem or --stop none --epochs 1e11 --log-every 10 --frames none --save-every 1e6 "
      "--out run "
      "--overwrite & while kill -0 $! && [ ! -e run/mlpviz-resume ]; do sleep 0.01; done; "
      "mlpviz resume run; status=$?; kill -KILL $!; wait; exit $status");
  CHECK(ran.status == 2);
  CHECK(contains(ran.err, "another mlpviz is writing to run"));
  shell.output("diff -r -x mlpviz-resume -x .mlpviz-draft earlier run");

  // A command that fails gives back the state that it found.
  CHECK(shell.run("mlpviz train --problem and --video absent/v.mp4 --out run --overwrite").status == 2);
  shell.output(
      "mlpviz train --problem or --stop none --epochs 25 --log-every 10 --frames none --out whole && "
      "mlpviz resume run --epochs 25 && diff -r whole run");
}

}  // namespace mlpviz::testing
