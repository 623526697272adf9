#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/shell.h"

namespace mlpviz::testing {
namespace {

// Made up. The marks go with the hours.
std::string marks_table(char separator = ',') {
  std::string text = fmt::format("Marks of the secretgroup\nmail{0}hours{0}room{0}mark\n", separator);
  for (int row = 0; row < 40; ++row)
    text += fmt::format("secret{1}@example.org{0}{2}{0}{3}{0}{4}\n", separator, row,
                        row % 9 == 0 ? "" : std::to_string(row), row % 2 == 0 ? "#1" : "\"hall, east\"",
                        30 + 2 * row);
  return text;
}

// The names of the files under `folder` that give away a private word, or where the test's own folder lies.
std::string leaks_of(const Shell& shell, const std::string& folder) {
  return shell.output(fmt::format("! grep -rlE 'secret|{}' {}", shell.path().filename().string(), folder) +
                      " || true");
}

// Runs in `folder` each command that its page prints.
std::string page_commands(const std::string& folder) {
  return fmt::format(
      "(cd {}; grep -oP '(?<=>)mlpviz (train|render|explain) [^<]*' index.html | sed \"s/&apos;/'/g\" > "
      "../commands;"
      " test -s ../commands; bash -e ../commands)",
      folder);
}

}  // namespace

TEST_CASE("a folder holds no value of an unused column and no absolute path, and moves with its data") {
  const Shell shell;
  shell.write("course/marks.csv", marks_table());
  shell.output(R"(set -e
    data="--data $PWD/course/marks.csv --epochs 3"
    mlpviz train $data --frames 2 --out course/run
    mlpviz train $data --weights "$PWD/course/run" --frames 2 --out course/more
    mlpviz sweep $data --vary eta=0.01,0.1 --seeds 1..2 --out course/sweep
    mlpviz sweep --vary "data=$PWD/course/marks.csv" --epochs 3 --seeds 1 --out course/varied
    mlpviz explain $data --hidden 2 --batch 1 --out course/step
    mlpviz render "$PWD/course/run" --data "$PWD/course/marks.csv" --frames 2 --out course/drawn)");
  CHECK(leaks_of(shell, "course/*/") == "");
  shell.output("mv course moved; mlpviz check moved/{run,more,sweep,varied}");
  for (const char* folder : {"run", "more", "sweep", "varied", "step", "drawn"})
    shell.output(page_commands(std::string("moved/") + folder));
}

TEST_CASE("a folder outside the home folder does not name it") {
  const Shell shell;
  shell.write("secretname/marks.csv", marks_table());
  shell.output(R"(set -e; export HOME=$PWD/secretname
    mlpviz train --data ~/marks.csv --epochs 3 --frames 2 --out www/run
    mlpviz sweep --data ~/marks.csv --epochs 3 --seeds 1 --out www/sweep
    mlpviz check www/run www/sweep;)" +
               page_commands("www/sweep"));
  CHECK(leaks_of(shell, "www") == "");
}

TEST_CASE("of standard input, a folder keeps only the columns in use") {
  for (const char separator : {',', ';', '\t'}) {
    const Shell shell;
    shell.write("marks.csv", marks_table(separator));
    shell.output(R"(set -e
      iconv -t utf-16 marks.csv | mlpviz train --data - --encoding utf-16 --epochs 3 --frames none --out out/run
      mlpviz train --data marks.csv --test-data - --epochs 3 --frames none --out out/tested < marks.csv
      mlpviz sweep --data - --epochs 3 --seeds 1 --out out/sweep < marks.csv
      mlpviz train --data <(cat marks.csv) --test-data <(head -9 marks.csv) --epochs 3 --frames none --out out/pipes
      mlpviz sweep --data marks.csv --test-data <(head -9 marks.csv) --epochs 3 --seeds 1 --shard 1/1 --out out/part
      mlpviz merge out/part --out out/merged
      mlpviz check out/*
      iconv -t utf-16 marks.csv | mlpviz check out/run --data -
      iconv -f utf-16 out/run/stdin.data > out/text;)" +
                 page_commands("out/sweep"));
    CHECK(leaks_of(shell, "out") == "");
  }
}

TEST_CASE("file names need not be UTF-8") {
  const Shell shell;
  shell.write("caf\xe9.csv", marks_table());
  shell.write("\xe9t\xe9.json", R"({"base": "and", "epochs": 3})");
  shell.output(R"(set -e
    mlpviz train --data caf*.csv --epochs 3 --frames 2
    mlpviz sweep --data caf*.csv --epochs 3 --seeds 1 --out $'r\xe9seau'
    mlpviz check runs/caf* r?seau
    mlpviz predict runs/caf* --data caf*.csv
    mlpviz render runs/caf* runs/caf* --frames 2 --out race
    mlpviz train --data caf*.csv --weights runs/caf* --epochs 1 --frames none --out more
    mlpviz train --problem *.json --frames 2 --out other
    for file in runs/*/{run.json,index.html} r?seau/{sweep.json,index.html} race/index.html; do iconv -f utf-8 -t utf-8 "$file"; done)");
}

}  // namespace mlpviz::testing
