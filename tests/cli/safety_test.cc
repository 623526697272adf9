#include <doctest/doctest.h>

#include "support/shell.h"
#include "support/tools.h"

namespace mlpviz::testing {
namespace {

const std::string kQuickRun = "mlpviz train --problem xor --epochs 20 ";

}  // namespace

TEST_CASE("fifty commands at once get fifty folders") {
  const Shell shell;
  CHECK(shell.output("for seed in {1..50}; do " + kQuickRun +
                     "--frames none --seed $seed >/dev/null & done; wait; "
                     "grep -h seed runs/xor-0*/summary.json | sort -u | wc -l") == "50\n");
}

TEST_CASE("--overwrite replaces a run, but no other file and none that it reads") {
  const Shell shell;
  shell.output(kQuickRun + "--frames 2 --size 320x180 --out run; echo mine > run/notes.txt");
  shell.check_refuses(kQuickRun + "--out run", "--overwrite");
  shell.check_refuses("mlpviz train --problem run/run.json --out run --overwrite", "reads");
  shell.check_refuses(kQuickRun + "--weights run --out run --overwrite", "reads");
  shell.check_refuses(kQuickRun + "--out run/notes.txt --overwrite", "is a file");
  CHECK(shell.output(kQuickRun + "--frames none --out run --overwrite >/dev/null; LC_ALL=C ls run") ==
        "errors.csv\nnotes.txt\nrun.json\nsummary.json\nweights.json\n");
  shell.write("mine/errors.csv", "mine");
  shell.check_refuses(kQuickRun + "--out mine --overwrite", "mlpviz did not write it");
}

TEST_CASE("a write that fails gives status 4 and keeps the earlier run") {
  const Shell shell;
  shell.output(kQuickRun + "--frames none --out run; cp -r run copy");
  for (const char* flags : {"--frames none --log-every 1", "--frames 2"}) {
    const Ran ran = shell.run("ulimit -f 2; " + kQuickRun + "--seed 9 --out run --overwrite " + flags);
    CHECK(ran.status == 4);
    CHECK(contains(ran.err, "cannot write"));
    shell.output("diff -r run copy");
  }
  CHECK(shell.run("PATH=${MLPVIZ%/*}; " + kQuickRun + "--video a.mp4 --out run --overwrite").status == 4);
  shell.output("diff -r run copy && [ ! -e a.mp4 ]");
}

TEST_CASE("a full or closed standard output gives status 4") {
  const Shell shell;
  CHECK(shell.run("mlpviz list > /dev/full").status == 4);
  CHECK(shell.run("exec 3> >(:); wait $!; mlpviz list >&3").status == 4);
}

TEST_CASE("a video comes without frame files, unless they are asked for too" * needing("ffmpeg")) {
  const Shell shell;
  const std::string command = kQuickRun + "--frames 3 --size 320x180 --out run ";
  shell.output(command + "--video a.mp4");
  CHECK(exists(shell / "a.mp4"));
  CHECK_FALSE(exists(shell / "run/frames"));
  shell.check_refuses(kQuickRun + "--video a.mp4", "--overwrite");
  shell.output(command + "--video run/b.gif --format png --overwrite");
  CHECK(exists(shell / "run/b.gif"));
  CHECK(exists(shell / "run/frames/0002.png"));
  shell.output(command + "--overwrite");
  CHECK_FALSE(exists(shell / "run/b.gif"));
}

}  // namespace mlpviz::testing
