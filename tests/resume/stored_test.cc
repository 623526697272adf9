// Folders of format version 2, as release 0.2.0 wrote them. The finished ones were never broken off.
#include <doctest/doctest.h>

#include "support/shell.h"

namespace mlpviz::testing {
namespace {

const std::string kWithStored = "set -e; cp -r \"$MLPVIZ_SOURCE\"/tests/stored/version-2/* .;";

}  // namespace

TEST_CASE("stored folders of version 2 give their numbers, and are drawn and joined") {
  const Shell shell;
  shell.output(kWithStored + R"(
    mlpviz check table sweep
    mlpviz render table --frames 2
    mlpviz merge shard-1 shard-2 --out merged
    cmp merged/runs.csv sweep/runs.csv
    cmp merged/curves.csv sweep/curves.csv)");
}

TEST_CASE("stored weights of version 2 give the answers that their run wrote down") {
  const Shell shell;
  shell.output(kWithStored);
  CHECK(shell.output("mlpviz predict table --data table/stdin.data | tail -n +2 | cut -d, -f4") ==
        shell.output("tail -n +2 table/predictions.csv | cut -d, -f4"));
}

TEST_CASE("stored states of version 2 go on to the numbers of unbroken work") {
  const Shell shell;
  shell.output(kWithStored);
  const auto check_goes_on = [&](const std::string& work, const std::string& result,
                                 const std::string& whole) {
    const Ran ran = shell.run("mlpviz resume " + work);
    CHECK(ran.status == 0);
    CHECK(contains(ran.err, "Going on"));
    shell.output("cmp " + result + " " + whole);
  };
  check_goes_on("unfinished-table", "unfinished-table/errors.csv", "table/errors.csv");
  check_goes_on("unfinished-sweep", "unfinished-sweep/curves.csv", "sweep/curves.csv");
  check_goes_on("long --epochs 77", "long/weights.json", "long-77-epochs.json");
}

}  // namespace mlpviz::testing
