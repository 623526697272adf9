#include "commands/train/run_report.h"

#include <doctest/doctest.h>
#include "commands/report/terminal_text.h"

namespace mlpviz {

TEST_CASE("columns line up by their width on a terminal, without control characters") {
  CHECK(aligned({{"größe", "1"}, {"日本", "22"}, {"a\x1b[b", "333"}}, 1, "") ==
        "größe    1\n日本    22\na [b   333\n");
}

TEST_CASE("long lines break between pieces, under their lead") {
  const std::string piece(46, 'x');
  CHECK(wrapped("Data  ", {piece, piece, "y"}) == "Data  " + piece + " " + piece + "\n      y\n");
}

TEST_CASE("flags are shown as a shell would need them") {
  CHECK(flag_text({"eta", "0.5"}) == "--eta 0.5");
  CHECK(flag_text({"formula", "x*y>0"}) == "--formula 'x*y>0'");
  CHECK(flag_text({"target", "it's $1"}) == R"(--target 'it'\''s $1')");
  CHECK(flag_text({"shuffle", "false"}) == "--no-shuffle");
}

TEST_CASE("a run that misses its goal is not reported as a success") {
  RunSummary summary;
  summary.status = Status::epoch_limit;
  summary.epochs = 20000;
  summary.score = {20000, {0.0625, 0.5, 0.5, 0.75}, {}};
  summary.train.largest_class = 0.5;
  summary.diagnosis = {Finding::stuck, "It is stuck."};
  Learning learning;
  learning.stop = {StopRule::Figure::error, 0.0005};
  CHECK(outcome_report(summary, learning) ==
        "Did not converge: the limit of 20,000 epochs came before error at most 0.0005.\n"
        "It is stuck.\n"
        "          error  sse  max error  accuracy  largest class\n"
        "  train  0.0625  0.5        0.5     75.0%          50.0%\n");
}

TEST_CASE("a run without a stop rule is called failed only with a diagnosis") {
  RunSummary summary;
  summary.status = Status::epoch_limit;
  summary.epochs = 40;
  CHECK(outcome_report(summary, {}).starts_with("Trained to the limit of 40 epochs.\n"));
  summary.diagnosis = {Finding::dead, "It is dead."};
  CHECK(outcome_report(summary, {})
            .starts_with("Failed, after training to the limit of 40 epochs.\nIt is dead.\n"));
}

}  // namespace mlpviz
