#include <doctest/doctest.h>

#include "support/shell.h"

namespace mlpviz::testing {
namespace {

// These tests open no page, so any bytes will do for its modules.
struct WithModules : Shell {
  WithModules() {
    for (const char* name : {"modules/plain.wasm.gz", "modules/relaxed.wasm.gz"}) write(name, "module");
  }
  static constexpr const char* kCommand = "MLPVIZ_MODULES=modules mlpviz playground ";
  std::string playground(const std::string& flags) const { return output(kCommand + flags); }
  void refuses(const std::string& flags, std::string_view cause) const {
    check_refuses(kCommand + flags, cause);
  }

  std::string catalogue() const {
    return output(
        R"sh(sed -n 's/.*id="catalogue"[^>]*>\([^<]*\).*/\1/p' playground.html | base64 -d | gunzip)sh");
  }
};

}  // namespace

TEST_CASE("the command says when a page holds a user's data, and puts in only what the run uses") {
  const WithModules shell;
  CHECK(!contains(shell.playground("--problem xor --controls eta"), "your data"));
  shell.write("marks.csv",
              "name,hours,passed\nsecret-a,1,no\nsecret-b,2,no\nsecret-c,8,yes\nsecret-d,9,yes\n");
  CHECK(contains(shell.playground("--data \"$PWD/marks.csv\" --inputs hours --quiet"),
                 "contains your data: 4 patterns"));
  CHECK(contains(shell.catalogue(), "hours"));
  CHECK(!contains(shell.catalogue(), "secret"));
  CHECK(!contains(shell.catalogue(), shell.path().string()));

  shell.write("p.json",
              R"({"columns": ["name", "x", "y"], "inputs": ["x"], "rows": [["secret", 0, 0], ["b", 1, 1]]})");
  CHECK(contains(shell.playground("--problem p.json"), "contains your data: 2 patterns"));
  CHECK(!contains(shell.catalogue(), "secret"));
}

TEST_CASE("a page replaces an earlier page, and another file only when told to") {
  const WithModules shell;
  shell.write("index.html", "mine");
  shell.refuses("--out index.html", "--overwrite");
  shell.refuses("--out modules", "is a folder");
  CHECK(shell.read("index.html") == "mine");
  shell.playground("--problem or --controls eta --out index.html --overwrite");
  shell.playground("--problem xor --controls eta --out index.html");
  CHECK(contains(shell.read("index.html"), "<title>Exclusive or</title>"));
}

TEST_CASE("what a page cannot do is refused before it is written") {
  const WithModules shell;
  shell.refuses("--controls etta", "eta");
  shell.refuses("--problem xor --hidden 2000,2000", "too large for a page");
  shell.refuses("--problem xor --patience 3", "no effect");
  CHECK(contains(shell.run("MLPVIZ_MODULES=none mlpviz playground").err, "scripts/build-modules"));
}

TEST_CASE("a page holds a part of large data, and says so") {
  const WithModules shell;
  const Ran ran =
      shell.run(std::string(WithModules::kCommand) + "--formula 'x*y' --points 20000 --hidden 200,200");
  CHECK(ran.status == 0);
  CHECK(contains(ran.err, "trains on 7,316 of the 20,000"));  // 300 million products over 41,001 weights
  CHECK(contains(shell.catalogue(), "train-rows"));
}

}  // namespace mlpviz::testing
