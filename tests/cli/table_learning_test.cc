#include <doctest/doctest.h>

#include "support/shell.h"

namespace mlpviz::testing {

TEST_CASE("the defaults follow clean waves closely") {
  const Shell shell;
  CHECK(shell
            .run(R"(set -e
    awk 'BEGIN { print "t,level"; for (k = 0; k < 900; k++) print k / 7 "," cos(k / 40) }' > tide.csv
    awk 'BEGIN { print "u,v,height"
      for (k = 0; k < 1600; k++) { u = k * 0.618034 % 1; v = k / 1600; print u "," v "," sin(11 * u) * cos(9 * v) } }' > sheet.csv
    for table in tide sheet; do mlpviz train --data $table.csv --frames none --expect 'test_r2 > 0.97'; done)")
            .status == 0);
}

TEST_CASE("the defaults do not learn a small table's noise") {
  const Shell shell;
  // The signal and the noise are equally large, so the best R² is a half.
  shell.output(R"(awk 'function draw() { state = state * 16807 % 2147483647; return state / 2147483647 }
    BEGIN { state = 12345; print "a,b,c,d,e,f,y"
      for (k = 0; k < 1000; k++) { a = draw(); row = a; for (c = 0; c < 5; c++) row = row "," draw(); print row "," a + draw() } }' > t.csv)");
  const std::string train =
      "mlpviz train --data t.csv --test-split 0.8 --frames none --expect 'test_r2 > 0.43'";
  CHECK(shell.run(train).status == 0);
  CHECK(shell.run(train + " --decay 0 --dropout 0").status == 1);
}

TEST_CASE("a note names a target with a long tail, unless it has negative values") {
  const Shell shell;
  const auto notes_on = [&](const std::string& target) {
    const Ran ran = shell.run(R"(awk 'BEGIN { print "x,claim"; for (k = 0; k < 60; k++) print k / 3 "," )" +
                              target + " }' | mlpviz train --data - --epochs 1 --frames none");
    CHECK(ran.status == 0);
    return ran.err;
  };
  CHECK(contains(notes_on("exp(k / 5)"), "Column 'claim' is mostly small"));
  CHECK(!contains(notes_on("exp(k / 5) - 2"), "mostly small"));
  CHECK(!contains(notes_on("k * k / 7"), "mostly small"));
}

}  // namespace mlpviz::testing
