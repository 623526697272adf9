#include <doctest/doctest.h>

#include "support/shell.h"

namespace mlpviz::testing {

TEST_CASE("check names the first epoch and value that differ, unless they are within the tolerance") {
  const Shell shell;
  shell.output(R"(
    mlpviz train --problem xor --epochs 300 --frames none --out good
    cp -r good bad
    awk -F, -v OFS=, -v CONVFMT=%.17g '$1 == 100 || $1 == 200 { $3 += 0.001 } 1' good/errors.csv >bad/errors.csv)");
  const Ran ran = shell.run("mlpviz check bad good");
  CHECK(ran.status == 1);
  CHECK(contains(ran.out, "bad differs. errors.csv: at epoch 100, sse was "));
  CHECK(contains(ran.out, "good: "));
  CHECK(shell.run("mlpviz check bad --tolerance 0.0009").status == 1);
  CHECK(shell.run("mlpviz check bad --tolerance 0.0011").status == 0);
  shell.check_refuses("mlpviz check good --tolerance -1", "--tolerance");
  shell.check_refuses("mlpviz check good nowhere", "nowhere");
}

TEST_CASE("check sees a change in any stored file, but not keys and columns of other releases") {
  const Shell shell;
  shell.output(R"(
    mlpviz train --problem xor --epochs 100 --frames none --out run
    mlpviz sweep --problem xor --vary eta=1,2 --epochs 100 --seeds 1..3 --frames none --out sweep)");
  const auto after = [&](const std::string& folder, const std::string& file, const std::string& edit) {
    return shell.run("rm -rf x; cp -r " + folder + " x; sed -i -E '" + edit + "' x/" + file +
                     "; mlpviz check x");
  };
  const std::vector<std::vector<std::string>> changes{
      {"run", "summary.json", "s/epoch-limit/converged/", "status was"},
      {"run", "summary.json", "s/epoch-limit/interrupted/; s/\"epochs\": 100/\"epochs\": 50/",
       "epoch 100 is stored"},
      {"run", "weights.json", "s/\"biases\": \\[[^],]*/\"biases\": [7/", "layers[0].biases[0] was 7"},
      {"run", "errors.csv", "$d", "epoch 100 comes in the repeat"},
      {"run", "run.json", "s/\"eta\": 0.5/\"eta\": 0.6/", "at epoch 50, error"},
      {"sweep", "runs.csv", "6s/epoch-limit/diverged/", "at eta 2, seed 2, status was diverged"},
      {"sweep", "groups.csv", "3s/^2,3/2,4/", "at eta 2, runs was 4"},
      {"sweep", "curves.csv", "2s/[^,]*$/9/", "at eta 1, epoch 0, error_q3 was 9"}};
  for (const std::vector<std::string>& change : changes) {
    const Ran ran = after(change[0], change[1], change[2]);
    CHECK(ran.status == 1);
    CHECK_MESSAGE(contains(ran.out, change[3]), ran.out);
  }
  CHECK(after("run", "errors.csv", "s/,[^,]*$//").status == 0);
  CHECK(after("run", "errors.csv", "1s/$/,later/; 2,$s/$/,1/; s/$/\\r/; 1s/^/\\xEF\\xBB\\xBF/").status == 0);
  CHECK(after("run", "summary.json", "/\"sse\"/d; 1s/$/\"later\": 1,/").status == 0);
  CHECK(after("run", "errors.csv", "d").status == 2);
}

TEST_CASE("a run repeats although its problem names a seed that has no effect") {
  const Shell shell;
  shell.write("seeded.json", R"({"base": "or", "seed": 77, "epochs": 3, "frames": "none"})");
  shell.output(
      "mlpviz train --problem seeded.json --init zero --out run && mlpviz check run &&"
      "mlpviz train --problem run --out again && cmp run/summary.json again/summary.json");
}

TEST_CASE("diverged and interrupted runs repeat too") {
  const Shell shell;
  CHECK(shell.run("mlpviz train --problem trapezoid --eta 1000 --frames none --out diverged").status == 3);
  CHECK(shell
            .run("mlpviz train --problem xor --stop none --epochs 1e12 --frames none --out stopped & "
                 "until [ -d stopped ] || ! kill -0 $!; do sleep 0.01; done; kill $!; wait $!")
            .status == 143);
  CHECK(shell.run("mlpviz check diverged stopped").status == 0);
}

}  // namespace mlpviz::testing
