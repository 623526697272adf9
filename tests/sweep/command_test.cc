#include <doctest/doctest.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "mlpviz/sweep.h"
#include "support/named_rows.h"

namespace mlpviz::testing {

TEST_CASE("a sweep's folder has its tables, the charts that suit it and a page") {
  const Shell shell;
  const auto files = [&](const std::string& flags) {
    return shell.output(
        "mlpviz sweep --problem xor --epochs 50 --seeds 1..3 --size 320x180 --out s --overwrite " + flags +
        " >/dev/null; cd s; LC_ALL=C ls | grep -vE 'csv|json' | xargs");
  };
  CHECK(files("--stop none") == "errors.png index.html\n");
  CHECK(files("--vary eta=1,2 --format pdf") == "converged.pdf effect.pdf errors.pdf index.html\n");
  CHECK(files("--vary eta=1,2 --vary hidden=2,4 --format svg") ==
        "converged.svg errors.svg heatmap.svg index.html\n");
  CHECK(contains(shell.read("s/index.html"), "<img src=\"heatmap.svg\""));
  CHECK(shell.read("s/runs.csv")
            .starts_with("eta,hidden,seed,status,epochs,error,sse,max_error,accuracy,diagnosis\n1,2,1,"));

  const auto summary = nlohmann::json::parse(shell.read("s/summary.json"));
  const std::vector<NamedRow> groups = named_rows(shell, "s/groups.csv");
  CHECK(summary["runs"] == 12);
  CHECK(summary["partial"] == false);
  CHECK(column_of(groups, "hidden") == std::vector<std::string>{"2", "4", "2", "4"});
  CHECK(summary["groups"][3]["error_q3"] == number_at(groups[3], "error_q3"));
  CHECK(groups[3].at("epochs_median").empty());
}

TEST_CASE("sweep.json repeats the sweep without its problem, weights or standard input") {
  const Shell shell;
  shell.write("p.json", R"({"base": "xor", "epochs": 30})");
  shell.output(R"(
    set -e
    mlpviz train --problem and --frames none --out w
    mlpviz sweep --problem p.json --weights w --vary optimizer=sgd,adam --vary shuffle=true,false --frames none --out a
    printf 'x,y\n1,2.5\n2,3.5\n3,7.5\n' | mlpviz sweep --data - --vary eta=0.1,0.2 --seeds 1,2 --frames none --out b
    rm -r p.json w
    for sweep in a b; do
      mv $sweep moved
      mlpviz sweep --problem moved/sweep.json --out again </dev/null
      for file in runs.csv curves.csv summary.json; do cmp moved/$file again/$file; done
      mlpviz check again
      rm -r moved again
    done)");
}

TEST_CASE("--expect is judged for every group") {
  const Shell shell;
  const std::string command = "mlpviz sweep --problem xor --vary hidden=1,4 --seeds 1..5 --frames none ";
  const Ran ran = shell.run(command + "--expect 'converged>0.9' --expect 'epochs_median<1e9'");
  CHECK(ran.status == 1);
  CHECK(contains(ran.err, "with hidden=1, --expect 'converged>0.9' is false: converged is 0"));
  CHECK(contains(ran.err, "epochs_median is absent"));
  CHECK_FALSE(contains(ran.err, "hidden=4"));
  CHECK(shell.run(command + "--expect 'hidden==1 || converged==1'").status == 0);
}

TEST_CASE("a stop keeps the finished runs, and marks the sweep as partial") {
  const Shell shell;
  std::stop_source stopper;
  Monitor monitor{.stop = stopper.get_token()};
  monitor.progress = [&](std::string_view, double share_done) {
    if (share_done > 0.1) stopper.request_stop();
  };
  const Options options{{"problem", "xor"}, {"vary", "eta=2,3"}, {"seeds", "1..300"}, {"epochs", "1500"},
                        {"threads", "1"},   {"size", "320x180"}, {"out", shell / "s"}};
  CHECK(sweep(options, monitor).report.verdict == Verdict::interrupted);
  const auto summary = nlohmann::json::parse(shell.read("s/summary.json"));
  CHECK(summary["partial"] == true);
  CHECK(summary["runs"] > 60);
  CHECK(summary["runs"] < 600);
  CHECK(summary["runs"] == named_rows(shell, "s/runs.csv").size());
  CHECK(contains(shell.read("s/index.html"), "Partial"));
  CHECK(shell.run("mlpviz check s").status == 0);
}

TEST_CASE("SIGTERM before any run has finished leaves whole, empty tables") {
  const Shell shell;
  const Ran ran = shell.run(
      "mlpviz sweep --problem xor --stop none --epochs 1e12 --out s & "
      "until [ -d s ] || ! kill -0 $!; do sleep 0.01; done; kill $!; wait $!");
  CHECK(ran.status == 143);
  CHECK(named_rows(shell, "s/runs.csv").empty());
  CHECK(nlohmann::json::parse(shell.read("s/summary.json"))["planned_runs"] == 100);
}

TEST_CASE("users' text stays text in the page and in a spreadsheet") {
  const Shell shell;
  shell.output(
      "mlpviz sweep --vary 'formula=-x*2;x<0.5' --title '<b>&' --epochs 1 --seeds 1 --frames none "
      "--csv-dialect excel-eu --vary eta=0.5 --out s");
  CHECK(contains(shell.read("s/index.html"), "<h1>&lt;b&gt;&amp;</h1>"));
  CHECK_FALSE(contains(shell.read("s/index.html"), "x<0.5"));
  CHECK(contains(shell.read("s/runs.csv"), "\n'-x*2;0,5;1;"));
  CHECK(shell.run("mlpviz check s").status == 0);
}

TEST_CASE("a sweep that cannot be done is refused before anything is written") {
  const Shell shell;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"--vary eta", "NAME=VALUES"},
      {"--vary eta=", "empty"},
      {"--vary eta=0.1,,2", "empty item"},
      {"--vary eta=0.5,-1", "eta=-1"},
      {"--vary eta=0.5,0.50", "twice"},
      {"--vary eta=0.1..0.5", "linear:"},
      {"--vary eta=log:0..1:5", "above 0"},
      {"--vary eta=1 --vary eta=2", "varied twice"},
      {"--vary flat_spot=0,0.1 --flat-spot 0.1", "sets it too"},
      {"--vary etta=1,2", "Did you mean 'eta'?"},
      {"--vary theme=dark,light", "changes no result"},
      {"--vary seed=1,2", "--seeds"},
      {"--vary momentum=0.1,0.2 --optimizer rprop", "--momentum has no effect"},
      {"--vary hidden=1..1000 --vary epochs=1..1000", "1,000,000 combinations"},
      {"--vary hidden=1..1000 --seeds 1..100000", "100,000,000 runs"},
      {"--seeds 0..18446744073709551615", "limit"},
      {"--seeds 5..1", "--seeds"},
      {"--seeds 1..5,3", "twice"},
      {"--seeds 1..5 --init zero", "--seeds has no effect"},
      {"--log-every 1", "--log-every"},
      {"--shard 0/4", "--shard"},
      {"--shard 5/4", "--shard"},
      {"--frames 3", "--frames"},
      {"--expect 'convergd>0'", "convergd"}};
  for (const auto& refused : cases)
    shell.check_refuses("mlpviz sweep --problem xor " + refused.first, refused.second);
  shell.check_refuses("printf '1,2\\n2,3\\n' | mlpviz sweep --data - --vary scale=none,minmax", "only once");
}

}  // namespace mlpviz::testing
