#include <doctest/doctest.h>

#include "support/shell.h"
#include "support/tools.h"

namespace mlpviz::testing {

TEST_CASE("an installed copy runs, has its man page, and serves another CMake project") {
  const Shell shell;
  shell.output(R"sh(cmake --install "$(dirname "$MLPVIZ")" --prefix "$PWD/prefix")sh");
  CHECK(contains(shell.output("prefix/bin/mlpviz --version"), "mlpviz 0."));
  CHECK(contains(shell.read("prefix/share/man/man1/mlpviz.1"), R"(.B \&\-\-eta )"));
  shell.output("prefix/bin/mlpviz playground --out installed.html && mlpviz playground --out built.html");
  CHECK(shell.read("installed.html") == shell.read("built.html"));

  // The example's project also builds the code of the library's page, as one program.
  shell.output(R"sh(set -e; cp -r "$MLPVIZ_SOURCE/examples/library" project
      { echo '#include <mlpviz/mlpviz.h>'; echo '#include <iostream>'; echo 'using namespace mlpviz; int main() {'
        sed -n '/^```cpp/,/^```$/{/^```/!p}' "$MLPVIZ_SOURCE/docs/library.md"; echo '}'; } >project/page.cc
      echo 'add_executable(page page.cc)
            target_link_libraries(page PRIVATE mlpviz::mlpviz)' >>project/CMakeLists.txt
      cmake -S project -B build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix" && cmake --build build)sh");
  CHECK(contains(shell.output("build/learn_xor"), "converged after 3932 epochs"));
  CHECK(exists(shell / "learned.svg"));
  CHECK(contains(shell.output("build/page"), "converged 3932"));
  CHECK(exists(shell / "100.png"));
}

TEST_CASE("the Debian package has the playground's modules, a copyright file and a compressed man page" *
          needing("dpkg-deb")) {
  const Shell shell;
  // Finding the packages that it depends on would need the libraries to be Debian's own.
  shell.output(
      R"sh(cpack --config "${MLPVIZ%/*}/CPackConfig.cmake" -B "$PWD" -D CPACK_DEBIAN_PACKAGE_SHLIBDEPS=OFF &&
                    dpkg-deb --extract mlpviz_*.deb unpacked)sh");
  CHECK(shell.output("ls unpacked/usr/share/mlpviz") == "plain.wasm.gz\nrelaxed.wasm.gz\n");
  CHECK(shell.output("ls unpacked/usr/share/man/man1") == "mlpviz.1.gz\n");
  CHECK(shell.output("zcat unpacked/usr/share/man/man1/mlpviz.1.gz") == shell.output("mlpviz --manual"));
  CHECK(contains(shell.read("unpacked/usr/share/doc/mlpviz/copyright"), "mlpviz"));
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

// With `-o filenames`, bash puts a slash after any word that is also the name of a folder.
TEST_CASE("bash treats a completion as a file name only where it is one") {
  const Shell shell;
  shell.output("mkdir train adam old-run");
  const auto options_for = [&](const std::string& words) {
    return shell.output(R"sh(source <(mlpviz --completion); COMP_WORDS=(mlpviz )sh" + words + R"sh()
      compopt() { printf %s "$*"; }
      COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _mlpviz mlpviz "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}")sh");
  };
  CHECK(shell.output("source <(mlpviz --completion); complete -p mlpviz") == "complete -F _mlpviz mlpviz\n");
  CHECK(options_for("tr") == "");
  CHECK(options_for("train --optimizer ad") == "");
  CHECK(options_for("train --out old") == "-o filenames");
  CHECK(options_for("render old") == "-o filenames");
}

}  // namespace mlpviz::testing
