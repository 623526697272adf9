// No trained run is lost: not to a signal, a failure of its pictures, or another command.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <hwy/base.h>

#include <csignal>

#include "mlpviz/train.h"
#include "support/browser.h"
#include "support/shell.h"

namespace mlpviz::testing {
namespace {

const std::string kShortRun = "mlpviz train --problem or --stop none --epochs 30 --frames 3 --size 320x180 ";
const std::string kEndless = "--problem or --stop none --epochs 1e11 --log-every 1e9 --size 320x180 ";
const std::string kResults = "errors.csv\nrun.json\nsummary.json\nweights.json\n";
const std::string kUnfinishedResults = "errors.csv\nmlpviz-resume\nrun.json\nsummary.json\nweights.json\n";

// Waits for a file, for as long as the last background command lives.
std::string awaiting(const std::string& file) {
  return "while kill -0 $! && [ ! -e " + file + " ]; do sleep 0.01; done; ";
}

// An ffmpeg that passes the trial, and meets the real video with `script` first. Gives the line that selects
// it.
std::string ffmpeg_that(const Shell& shell, const std::string& script) {
  const std::string real = shell.output("command -v ffmpeg | tr -d '\n'");
  permissions(shell.write("bin/ffmpeg",
                          fmt::format("#!/bin/bash\nif [[ $* == *320x180* ]]; then {}\nfi\nexec {} \"$@\"\n",
                                      script, real)),
              std::filesystem::perms::owner_all);
  return "PATH=$PWD/bin:$PATH; ";
}

std::string names_in(const Shell& shell, const std::string& folder) {
  return shell.output("LC_ALL=C ls " + folder);
}

// Runs the command that a page prints, where the page says.
void follow_page(const Shell& shell, const std::string& folder) {
  shell.output("cd " + folder +
               R"sh(; eval "$(sed -n 's|<pre id="command">\(.*\)</pre>|\1|p' index.html)")sh");
}

}  // namespace

TEST_CASE("a run and a sweep are saved at each signal, and the program then dies by it") {
  const Shell shell;
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    for (const std::string command : {"train", "sweep"}) {
      const std::string out = command + std::to_string(signal);
      const Ran ran = shell.run(
          fmt::format("(while kill -0 $$ && [ ! -d {0}/.mlpviz-draft ]; do sleep 0.01; done; kill -{1} $$) & "
                      "exec env --default-signal mlpviz {2} --problem or --stop none --epochs 1e11 --frames "
                      "none --out {0}",
                      out, signal, command));
      CHECK(ran.status == -signal);
      CHECK(contains(shell.read(out + "/summary.json"),
                     command == "train" ? "interrupted" : "\"partial\": true"));
    }
  }
}

TEST_CASE("a signal that was inherited as ignored stays so") {
  const Shell shell;
  // Of two pending signals the lower is taken first, so a heeded SIGHUP would give 129.
  CHECK(shell
            .run("nohup mlpviz train " + kEndless + "--out run & " + awaiting("run/.mlpviz-draft") +
                 "kill -HUP $!; kill -INT $!; kill -TERM $!; wait $!")
            .status == 143);
}

TEST_CASE("the library says when it begins to write, and not for bad input") {
  const Shell shell;
  std::vector<bool> folder_was_there;
  const Monitor monitor{.stop = {},
                        .before_writing = [&] { folder_was_there.push_back(exists(shell / "run")); }};
  CHECK_THROWS_AS(train({{"problem", "or"}, {"eta", "-1"}, {"out", shell / "run"}}, monitor), InputError);
  train({{"problem", "or"}, {"frames", "none"}, {"out", shell / "run"}}, monitor);
  CHECK(folder_was_there == std::vector{false});
}

TEST_CASE("a run outlasts SIGKILL during its video, and the next command removes the rest") {
  const Shell shell;
  const std::string killing = ffmpeg_that(shell, "kill -KILL $PPID; exit");
  CHECK(shell.run(killing + kShortRun + "--video a.mp4").status != 0);
  CHECK(names_in(shell, "runs/or-001") == kUnfinishedResults);
  CHECK(shell.output("find . -name '*.part'") != "");
  shell.output("mlpviz check runs/or-001; " + kShortRun);
  CHECK(shell.output("find . -name '*.part' -o -name .mlpviz-draft -o -name '*.mp4'") == "");
}

TEST_CASE("the draft of a live command, or of another machine, is left alone") {
  const Shell shell;
  const auto foreign = shell.write("other/.mlpviz-draft/another-machine/.a.mp4.7.part", "");
  shell.output(ffmpeg_that(shell, kShortRun + "--out second </dev/null >/dev/null") + kShortRun +
               "--video a.mp4 --out first");
  CHECK(exists(shell / "second/index.html"));
  CHECK(shell.read("a.mp4") == shell.read("first/a.mp4"));
  CHECK(exists(foreign));
}

TEST_CASE("whatever ends the drawing under --overwrite, both runs are whole") {
  for (const std::string ending : {"exit 1", "kill -KILL $PPID; exit", "kill -ABRT $PPID; exit"}) {
    INFO(ending);
    const Shell shell;
    shell.output(kShortRun + "--out run; cp -r run copy");
    const Ran ran = shell.run("ulimit -c 0; " + ffmpeg_that(shell, ending) + kShortRun +
                              "--seed 2 --format png --video a.mp4 --out run --overwrite");
    CHECK(ran.status != 0);
    CHECK(contains(ran.err, "in runs/or-001"));
    CHECK(names_in(shell, "runs/or-001") == kResults);
    CHECK(contains(shell.read("runs/or-001/run.json"), "\"seed\": 2"));
    CHECK(exists(shell / "run/mlpviz-resume") == (ending != "exit 1"));
    shell.output(
        "diff -r -x .mlpviz-draft -x mlpviz-resume run copy && mlpviz check runs/or-001 && [ ! -e a.mp4 ]");
  }
}

TEST_CASE("a replacement that succeeds leaves no spare folder, also where runs/ cannot be made") {
  for (const std::string preparation : {"", "touch runs; "}) {
    const Shell shell;
    shell.output(
        fmt::format("{0}{1}--seed 2 --out fresh; {1}--format svg --out run", preparation, kShortRun));
    shell.output(kShortRun + "--seed 2 --out run --overwrite && diff -r run fresh && [ ! -d runs ]");
  }
}

TEST_CASE("when memory runs out in drawing, the run is kept and the message says where") {
  const Shell shell;
  Monitor monitor;
  monitor.progress = [](std::string_view task, double) {
    if (task == "Drawing") throw std::bad_alloc();
  };
  const std::string kept = "The trained run is kept in " + (shell / "run").string();
  CHECK_THROWS_WITH_AS(train({{"problem", "or"}, {"out", shell / "run"}}, monitor),
                       doctest::Contains(kept.c_str()), OutputError);
  CHECK(names_in(shell, "-A run") == ".mlpviz-files\n" + kResults);
  shell.output("mlpviz render run --frames 2");
}

// The sanitizers reserve terabytes of address space.
#if !HWY_IS_ASAN && !HWY_IS_TSAN
TEST_CASE("in a gigabyte of address space, many threads still draw, and a poster keeps its run") {
  const Shell shell;
  const std::string limited = "ulimit -v 1000000; mlpviz train --problem or ";
  shell.output(limited + "--threads 32 --frames 40 --out many && [ -e many/frames/0039.png ]");
  shell.run(limited + "--size 8192x8192 --frames 1 --out poster");
  CHECK(shell.read("poster/weights.json") == shell.read("many/weights.json"));
}
#endif

TEST_CASE("a sweep's tables outlast the failure of its charts") {
  const Shell shell;
  const std::string sweep = "mlpviz sweep --problem or --seeds 1..3 --epochs 20 --size 4000x3000 ";
  const Ran ran = shell.run("ulimit -f 40; " + sweep + "--out kept");
  CHECK(ran.status == 4);
  CHECK(contains(ran.err, "The sweep is kept in kept,"));
  CHECK_FALSE(contains(shell.read("kept/index.html"), "<img"));
  shell.output("mlpviz check kept");
}

TEST_CASE("a file that takes one of the run's names meanwhile stays, and the run goes elsewhere, whole") {
  const Shell shell;
  const Ran early = shell.run("mlpviz train " + kEndless + "--out a & " + awaiting("a/mlpviz-resume") +
                              "echo mine > a/weights.json; kill $!; wait $!");
  CHECK(contains(early.err, "files are kept in runs/or-001."));
  CHECK(shell.output("ls -A a; cat a/*.*") == "mlpviz-resume\nweights.json\nmine\n");
  shell.output("mlpviz check runs/or-001 && [ -e runs/or-001/frames/0000.png ]");

  const Ran late =
      shell.run(ffmpeg_that(shell, "echo mine > b/index.html") + kShortRun + "--video v.mp4 --out b");
  CHECK(late.status == 4);
  CHECK(contains(late.err, "files are kept in runs/or-002."));
  CHECK(shell.output("ls -A b; cat b/*") == "index.html\nmine\n");
  shell.output(kShortRun + "--video c/v.mp4 --out c && diff -r c runs/or-002 && cmp v.mp4 c/v.mp4");
}

TEST_CASE("of two commands that name one video, neither replaces the other's") {
  for (const std::string overwrite : {"", "--overwrite "}) {
    const Shell shell;
    if (!overwrite.empty()) shell.output("echo earlier > v.mp4");
    const std::string command = kShortRun + overwrite + "--video v.mp4 ";
    const Ran ran = shell.run(fmt::format(
        "{}{}--out first",
        ffmpeg_that(shell, "PATH=${PATH#*:} " + command + "--seed 2 --out second </dev/null >/dev/null"),
        command));
    CHECK(ran.status == 4);
    CHECK(contains(ran.err, "kept as v-2.mp4"));
    shell.output("cmp v.mp4 second/v.mp4 && cmp v-2.mp4 first/v.mp4 && ! cmp -s v.mp4 v-2.mp4");
  }
}

TEST_CASE("a warning of ffmpeg does not cost the video") {
  const Shell shell;
  shell.output(ffmpeg_that(shell, "echo 'libfoo.so: no version information available' >&2") + kShortRun +
               "--video v.mp4");
  CHECK(shell.output("ffprobe -v error -of csv=p=0 -show_entries stream=codec_name v.mp4") == "h264\n");
}

TEST_CASE("SIGTERM ends an ffmpeg that hangs, before or after it has read the frames" *
          doctest::test_suite("long")) {
  for (const std::string reading : {"", "cat >/dev/null; "}) {
    const Shell shell;
    const Ran ran = shell.run(
        fmt::format("{}{}--video v.mp4 --out run & wait $!",
                    ffmpeg_that(shell, reading + "echo $$ > pid; kill $PPID; sleep 600"), kShortRun));
    CHECK(ran.status == 143);
    CHECK(contains(ran.err, "ffmpeg did not respond"));
    CHECK(names_in(shell, "run") == kUnfinishedResults);
    CHECK(shell.run("kill -0 $(<pid)").status == 1);
  }
}

TEST_CASE("an ffmpeg without libx264 is found before training") {
  const Shell shell;
  permissions(shell.write("bin/ffmpeg", "#!/bin/sh\necho \"Unrecognized option 'preset'.\" >&2; exit 1\n"),
              std::filesystem::perms::owner_all);
  const Ran ran = shell.run("PATH=$PWD/bin:$PATH; mlpviz train " + kEndless + "--video v.mp4");
  CHECK(ran.status == 4);
  CHECK(contains(ran.err, "libx264"));
  CHECK(names_in(shell, "-A") == "bin\n");
}

TEST_CASE("a machine without fonts is found before training, and can still train") {
  const Shell shell;
  const std::string fontless =
      "export FONTCONFIG_FILE=" +
      shell.write("fonts.conf", "<fontconfig><cachedir>/dev/null</cachedir></fontconfig>").string() + "; ";
  for (const std::string command : {"train", "sweep"}) {
    const std::string endless = "mlpviz " + command + " --problem or --stop none --epochs 1e11";
    const Ran ran = shell.run(fontless + endless);
    CHECK(ran.status == 4);
    CHECK(contains(ran.err, "need a font"));
  }
  CHECK(names_in(shell, "-A") == "fonts.conf\n");
  shell.output(fontless + "mlpviz train --problem or --frames none");
}

TEST_CASE("the page of an interrupted run has the command that repeats it") {
  const Shell shell;
  std::stop_source stopper;
  const auto stop_early = [&](std::string_view, double share) {
    if (share >= 0.25) stopper.request_stop();
  };
  train({{"problem", "xor"},
         {"epochs", "800"},
         {"size", "320x180"},
         {"format", "png,svg"},
         {"video", shell / "v.gif"},
         {"out", shell / "run"}},
        {.progress = stop_early, .stop = stopper.get_token()});
  follow_page(shell, "run");
  CHECK(contains(shell.read("run/summary.json"), "\"epochs\": 200"));
  shell.output("cd run; cmp weights.json runs/*/weights.json && ls again-v.gif runs/*/frames/0011.{png,svg}");
}

TEST_CASE("the pages of explain and render have commands that work there, after a move with their sources") {
  const Shell shell;
  shell.write("private/t.csv", "a,y\n1,2\n2,4\n3,7\n4,8\n5,9\n");
  shell.output(
      "cd private; mlpviz train --data t.csv --hidden 2 --epochs 5 --frames none --out run; "
      "mlpviz render $PWD/run --data t.csv --frames 2 --size 320x180 --out drawn; "
      "mlpviz explain --data $PWD/t.csv --weights run --batch 1 --size 320x180 --out sheet; mv ../private "
      "../site");
  for (const std::string folder : {"site/drawn", "site/sheet"}) {
    CHECK_FALSE(contains(shell.read(folder + "/index.html"), "private"));
    follow_page(shell, folder);
  }
  shell.output(
      "cd site; diff -r drawn/frames drawn/runs/*/frames && diff -r sheet/frames sheet/again/frames");
}

TEST_CASE("at a signal, render, explain and check leave no draft or temporary folder") {
  const Shell shell;
  const std::string slow = "--problem or --stop none --epochs 1e11 ";
  shell.run("mlpviz train " + slow + "--frames none --out run & " + awaiting("run/.mlpviz-draft") +
            "kill $!; wait");
  shell.output(R"(mkdir tmp; sed -i 's/"epochs": [0-9]*/"epochs": 1e11/' run/summary.json)");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"render run --size 320x180 --out a", "a/.mlpviz-draft"},
      {"explain " + slow + "--at-epoch 1e10 --size 320x180 --out b", "b/.mlpviz-draft"},
      {"check run", "tmp/mlpviz-check-*"}};
  for (const auto& command : cases) {
    CHECK(
        shell
            .run("TMPDIR=tmp mlpviz " + command.first + " & " + awaiting(command.second) + "kill $!; wait $!")
            .status == 143);
    CHECK(shell.output("find . -name '*mlpviz-draft' -o -name 'mlpviz-check*'") == "");
  }
}

TEST_CASE("an ffmpeg that hangs does not hold up a run that was interrupted in training") {
  const Shell shell;
  const Ran ran =
      shell.run(ffmpeg_that(shell, "sleep 600") + "mlpviz train " + kEndless + "--video v.mp4 --out run & " +
                awaiting("run/mlpviz-resume") + "kill $!; wait $!");
  CHECK(contains(ran.err, "ffmpeg did not respond"));
  CHECK(names_in(shell, "run") == kUnfinishedResults);
}

TEST_CASE("a moved folder's page plays its video, and names no folder of its owner" * needing("chromium")) {
  const Shell shell;
  shell.write("private/t.csv", "a,y\n1,2\n2,4\n3,7\n4,8\n5,9\n");
  const std::string command = "mlpviz train --data $PWD/private/t.csv --epochs 5 --frames 3 --size 320x180 ";
  shell.output(command + "--out private/start; " + command +
               "--weights $PWD/private/start/ --video $PWD/private/'a #1.mp4' --out run; "
               "mkdir site; mv run site/moved; rm -r private");
  const std::string page = shell.read("site/moved/index.html");
  CHECK_FALSE(contains(page, "private"));
  // Until it has a frame, a video holds up the page's load event.
  const auto viewer = shell.write("site/moved/viewer.html", page + R"(<script>
      onload = () => document.body.textContent = `shown ${video.videoWidth} ${video.checkVisibility()}`;</script>)");
  CHECK(contains(browse(viewer, {"--dump-dom"}), "shown 320 true"));
}

}  // namespace mlpviz::testing
