#include <doctest/doctest.h>

#include "mlpviz/train.h"
#include "support/shell.h"
#include "support/tools.h"

namespace mlpviz::testing {
namespace {

const std::string kTrainXor = "mlpviz train --problem xor --size 640x360 ";

TEST_CASE("render draws a run as train does, and leaves the run alone") {
  const Shell shell;
  shell.output(kTrainXor + "--frames 3 --theme dark --out dark; " + kTrainXor + "--frames 3 --out light");
  shell.output("cp -r light before; mlpviz render light --theme dark --out again");
  shell.output(
      "diff -r again/frames dark/frames && cmp again/frames.csv dark/frames.csv && diff -r light before");
  CHECK(shell.read("light/frames/0002.png") != shell.read("again/frames/0002.png"));
  CHECK(contains(shell.read("light/index.html"), "mlpviz train --problem run.json"));
  CHECK(contains(shell.read("again/index.html"), "light --theme dark</pre>"));
}

TEST_CASE("frames.csv has the errors that the log has at those epochs") {
  const Shell shell;
  shell.output(kTrainXor + "--log-every 1 --frames 7 --out run");
  const CsvRows log = csv_rows(shell.read("run/errors.csv"));
  const CsvRows frames = csv_rows(shell.read("run/frames.csv"));
  REQUIRE(frames.size() == 8);
  for (std::size_t row = 1; row < frames.size(); ++row)
    CHECK(frames[row][2] == log.at(std::stoul(frames[row][1]) + 1)[1]);
  CHECK(frames.back()[1] == log.back()[0]);
}

TEST_CASE("step spacing draws the updates from the start") {
  const Shell shell;
  shell.output(kTrainXor + "--spacing step --frames 6 --out run");
  CHECK(shell.output("cut -d, -f2 run/frames.csv | xargs") == "epoch 0 0 0 0 1 1\n");
}

TEST_CASE("more frames than epochs lie within the epochs, and pass through the same errors") {
  const Shell shell;
  const std::string train = "mlpviz train --problem xor --epochs 2 --size 320x180 ";
  shell.output(train + "--frames 9 --out within && " + train + "--frames 9 --spacing step --out steps");
  CHECK(csv_rows(shell.read("within/frames.csv")).size() == 10);
  CHECK(shell.read("within/frames.csv") == shell.read("steps/frames.csv"));
  CHECK(contains(shell.read("within/index.html"), "epoch 1.25"));
}

TEST_CASE("--seconds gives a video of that length" * needing("ffmpeg")) {
  const Shell shell;
  shell.output("mlpviz train --problem xor --size 320x180 --seconds 2 --fps 10 --video a.mp4 --out run");
  CHECK(csv_rows(shell.read("run/frames.csv")).size() == 21);
  CHECK(std::stod(shell.output("ffprobe -v error -show_entries format=duration -of csv=p=0 a.mp4")) ==
        doctest::Approx(2));
}

TEST_CASE("a run stored without frames gets the usual twelve") {
  const Shell shell;
  shell.output(kTrainXor + "--frames none --out run; mlpviz render run --out drawn");
  CHECK(shell.output("ls drawn/frames | wc -l") == "12\n");
}

TEST_CASE("an interrupted run has at most twelve frames, and is drawn again as far as it came") {
  const Shell shell;
  std::stop_source stopper;
  const auto stop_halfway = [&](std::string_view, double share) {
    if (share >= 0.5) stopper.request_stop();
  };
  train({{"problem", "xor"},
         {"epochs", "1000"},
         {"frames", "300"},
         {"size", "640x360"},
         {"out", shell / "run"}},
        {.progress = stop_halfway, .stop = stopper.get_token()});
  const CsvRows frames = csv_rows(shell.read("run/frames.csv"));
  CHECK(frames.size() == 13);
  CHECK(frames.back()[1] == "500");
  const Ran again = shell.run("mlpviz render run --frames 2 --out again");
  CHECK(again.err.empty());
  CHECK(csv_rows(shell.read("again/frames.csv")).back()[2] == frames.back()[2]);
}

TEST_CASE("render says so when run.json no longer leads to the stored result") {
  const Shell shell;
  shell.output(kTrainXor + R"(--frames 1 --out run; sed -i 's/"seed": [0-9]*/"seed": 77/' run/run.json)");
  CHECK(contains(shell.run("mlpviz render run").err, "its run.json leads to"));
}

TEST_CASE("racers are labelled by what differs, and the race lasts to the later end") {
  const Shell shell;
  const std::string quick = kTrainXor + "--frames 1 ";
  shell.output(quick + "--eta 0.5 --out a; " + quick + "--eta 2 --shuffle --out b; cp -r a c; " + quick +
               "--weights a --out d; " + quick +
               "--weights a --eta 1 --out e;"
               "mlpviz train --problem and --frames none --out f");
  const auto labels = [&](const std::string& runs) { return shell.output("mlpviz render --json " + runs); };
  CHECK(contains(labels("b a --out race"), R"(["eta 2 · shuffle", "eta 0.5 · no shuffle"])"));
  CHECK(contains(labels("a c/"), R"(["a", "c"])"));
  CHECK(contains(labels("d e"), R"(["eta 0.5", "eta 1"])"));
  shell.output(quick + "--optimizer adam --eta 0.5 --out g");
  CHECK(contains(labels("a g"), R"(["sgd", "adam"])"));
  CHECK(contains(labels("a f"), R"(["Exclusive or)"));
  CHECK(shell.read("race/frames.csv") == shell.read("a/frames.csv"));
}

TEST_CASE("render refuses what it cannot draw, and writes nothing") {
  const Shell shell;
  shell.output(kTrainXor + "--frames 1 --out run");
  shell.check_refuses("mlpviz render nowhere", "nowhere is not a run folder");
  shell.check_refuses("mlpviz render run --eta 2", "--eta");
  shell.check_refuses("mlpviz render run --frames none", "nothing to render");
  shell.check_refuses("mlpviz render run run --views function", "function");
  shell.check_refuses("mlpviz render run --out run --overwrite", "run.json");
  shell.check_refuses("mlpviz render run run run run run run run", "from 1 to 6 runs");
}

TEST_CASE("a video comes without pictures, and the page shows its own copy" * needing("ffmpeg")) {
  const Shell shell;
  shell.output(kTrainXor + "--frames 3 --video a.gif --out run; mlpviz render run --out drawn");
  CHECK(shell.read("a.gif").starts_with("GIF89a"));
  CHECK_FALSE(exists(shell / "run/frames"));
  CHECK(contains(shell.read("run/index.html"), R"(src="a.gif?v=)"));
  CHECK(shell.read("run/a.gif") == shell.read("a.gif"));
  CHECK(exists(shell / "drawn/frames/0002.png"));
}

TEST_CASE("without ffmpeg a video ends with status 4 before any training") {
  const Shell shell;
  const Ran ran =
      shell.run("PATH=/nowhere $MLPVIZ train --problem xor --stop none --epochs 1e9 --video a.mp4");
  CHECK(ran.status == 4);
  CHECK(contains(ran.err, "ffmpeg"));
  CHECK(shell.listing().empty());
}

TEST_CASE("the Beamer example makes a slide of each frame" * needing("pdflatex")) {
  const Shell shell;
  shell.output(kTrainXor + "--frames 3 --format pdf --out xor");
  CHECK(contains(shell.output("pdflatex -halt-on-error \"$MLPVIZ_SOURCE/examples/beamer/slides.tex\""),
                 "(5 pages"));
}

}  // namespace
}  // namespace mlpviz::testing
