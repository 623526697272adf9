#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/shell.h"

namespace mlpviz::testing {

TEST_CASE("merged shards are the whole sweep, byte for byte") {
  for (const char* flags :
       {"--problem xor --vary eta=2,5 --vary hidden=1,2 --epochs 900 --seeds 1..11 --size 320x180",
        "--problem trapezoid --vary eta=0.2,1000 --epochs 20 --seeds 7 --csv-dialect excel-eu --frames "
        "none"}) {
    const Shell shell;
    shell.output(fmt::format(R"(
      set -e
      mlpviz sweep {0} --threads 1 --out whole
      for i in 1 2 3; do mlpviz sweep {0} --threads $i --shard $i/3 --out part-$i; done
      mlpviz merge part-3 part-1 part-2 --out merged
      mlpviz check part-2 part-3
      diff -r whole merged)",
                             flags));
    CHECK(contains(shell.read("merged/summary.json"), "\"partial\": false"));
  }
}

TEST_CASE("merging judges the expectations that the shards put off") {
  const Shell shell;
  shell.output(
      "mlpviz sweep --problem xor --epochs 5 --frames none --expect 'converged>0' --shard 1/1 --out a");
  CHECK(shell.run("mlpviz merge a").status == 1);
}

TEST_CASE("missing, repeated, foreign and damaged shards are refused by name") {
  const Shell shell;
  shell.output(R"(
    set -e
    part() { mlpviz sweep --problem xor --epochs 5 --seeds 1..9 --frames none "$@"; }
    for i in 1 2 3; do part --shard $i/3 --out part-$i; done
    part --shard 2/3 --eta 1 --out faster
    part --shard 2/2 --out half
    part --out whole
    for name in twin cut garbled swapped; do cp -r part-2 $name; done
    sed -i '$d' cut/ledger.csv
    sed -i '3s/$/x/' garbled/ledger.csv
    cp part-1/ledger.csv swapped)");
  shell.check_refuses("mlpviz merge part-1 part-3", "shard 2/3 is missing");
  shell.check_refuses("mlpviz merge part-* twin", "shard 2/3 is repeated: part-2 and twin");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"faster", "faster belongs to another sweep"},
      {"half", "half is shard 2/2"},
      {"whole", "whole is a whole sweep"},
      {"cut", "cut is partial, with 2 of its 3 runs"},
      {"garbled", "garbled/ledger.csv, line 3"},
      {"swapped", "not a run of this part"},
      {"nowhere", "nowhere"}};
  for (const auto& refused : cases)
    shell.check_refuses("mlpviz merge part-1 part-3 " + refused.first, refused.second);
  shell.check_refuses("mlpviz merge part-* --out part-1 --overwrite", "part-1");
}

}  // namespace mlpviz::testing
