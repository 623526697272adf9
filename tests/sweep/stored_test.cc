#include <doctest/doctest.h>

#include "support/shell.h"

namespace mlpviz::testing {
namespace {

// Folders as release 0.1.0 wrote them.
const std::string kWithStored = "set -e; cp -r \"$MLPVIZ_SOURCE\"/tests/stored/* .;";

}  // namespace

TEST_CASE("the stored runs and sweeps still give their numbers") {
  const Shell shell;
  const std::string text =
      shell.output("cd \"$MLPVIZ_SOURCE\"/tests/stored; mlpviz check */run.json */sweep.json");
  for (const char* folder : {"xor", "table", "sweep", "gaps", "gaps-sweep", "repeats"})
    CHECK(contains(text, folder));
  CHECK(contains(text, "not its accuracies"));
  CHECK(shell.listing().empty());
}

TEST_CASE(
    "a run of version 1 is trained again with its gaps dropped and its split kept, into a folder that "
    "repeats") {
  const Shell shell;
  shell.output(kWithStored + R"(
    for run in gaps repeats; do
      mlpviz train --problem $run --out new-$run
      cmp $run/errors.csv new-$run/errors.csv
      cmp $run/predictions.csv new-$run/predictions.csv
      mlpviz check new-$run
      mlpviz render $run --frames 2
    done)");
  CHECK(shell.run("grep -r example.org new-gaps").status == 1);
  shell.output(R"(set -e
    mlpviz train --problem new-repeats --test-split 0.5 --expect 'test_patterns==20'
    mlpviz train --problem gaps --gaps fill --expect 'patterns+test_patterns==44'
    mlpviz train --problem repeats --data-seed 2 --out other)");
  CHECK(shell.output("cut -d, -f2 repeats/predictions.csv") !=
        shell.output("cut -d, -f2 other/predictions.csv"));
}

TEST_CASE("the command that a repeated sweep of version 1 prints gives its run") {
  const Shell shell;
  shell.output(kWithStored + R"(
    mlpviz sweep --problem gaps-sweep --seeds 1 --frames none | grep -m1 '^  mlpviz train' > command
    echo --frames none --out replayed | paste -d ' ' command - | bash
    cmp gaps/errors.csv replayed/errors.csv)");
}

TEST_CASE("each combination of a sweep of version 1 is replayed with the defaults that it had") {
  const Shell shell;
  const std::string printed = shell.output(kWithStored + R"(
    sed -i 's/"changes": {}/"changes": {"eta": 0.25}/' gaps-sweep/sweep.json
    mlpviz sweep --problem gaps-sweep --seeds 1 --frames none | grep -m1 '^  mlpviz train')");
  CHECK(contains(printed, "--eta 0.25 "));
}

TEST_CASE("weights of version 1 predict as they did, and know their run's word for a gap") {
  const Shell shell;
  CHECK(shell.output(kWithStored +
                     R"(printf 'soil,rain\nclay,50\nclay,-1\n' | mlpviz predict gaps --data -)") ==
        "soil,rain,yield\nclay,50,3.62646\nclay,,\n");
  CHECK(shell.output("mlpviz predict unrepeatable/softmax-levels --input 4")
            .ends_with("4,a,0.45014405,0.29787746,0.25197846\n"));
}

TEST_CASE("where release 0.1.0 was wrong, check and render say so, and draw no other run") {
  const Shell shell;
  const Ran checked = shell.run(kWithStored + "mlpviz check unrepeatable/* xor");
  CHECK(checked.status == 1);
  CHECK(contains(checked.out, "repeats-sweep cannot be repeated"));
  CHECK(contains(checked.out, "identical rows"));
  CHECK(contains(checked.out, "xor: "));
  shell.check_refuses("mlpviz render unrepeatable/softmax-levels", "gradient for softmax");
}

}  // namespace mlpviz::testing
