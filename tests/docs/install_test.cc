#include <doctest/doctest.h>

#include "support/shell.h"

namespace mlpviz::testing {

TEST_CASE("an installed copy runs, has its man page, and serves another CMake project") {
  const Shell shell;
  shell.output(R"sh(cmake --install "$(dirname "$MLPVIZ")" --prefix "$PWD/prefix")sh");
  CHECK(contains(shell.output("prefix/bin/mlpviz --version"), "mlpviz 0."));
  CHECK(contains(shell.read("prefix/share/man/man1/mlpviz.1"), R"(.B \&\-\-eta )"));

  shell.output(
      R"sh(cmake -S "$MLPVIZ_SOURCE/examples/library" -B build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix" &&
                    cmake --build build)sh");
  CHECK(contains(shell.output("build/learn_xor"), "converged after"));
  CHECK(exists(shell / "runs/xor-001/frames/0011.svg"));
}

TEST_CASE("bash completes commands, flags, values and paths") {
  const Shell shell;
  shell.write("my table.csv", "");
  const auto completed = [&](const std::string& words) {
    return shell.output(R"sh(source <(mlpviz --completion); COMP_WORDS=(mlpviz )sh" + words + R"sh()
      COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _mlpviz mlpviz "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
      printf '%s|' "${COMPREPLY[@]}")sh");
  };
  CHECK(completed("tr") == "train|");
  CHECK(completed("train --no-shu") == "--no-shuffle|");
  CHECK(completed("train --optimizer r") == "rmsprop|rprop|");
  CHECK(completed("train --data my") == "my table.csv|");
  CHECK(completed("train --eta my") == "|");
}

}  // namespace mlpviz::testing
