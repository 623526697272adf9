#include <doctest/doctest.h>

#include "support/shell.h"

namespace mlpviz::testing {

TEST_CASE("brackets in a value or an operand arrive as they were typed") {
  const Shell shell;
  for (const std::string name : {"[[aa]]", "[a,b]", "[]", "{}"}) {
    shell.output("mlpviz train --problem xor --eta 0.5 --frames none --out '" + name + "'");
    CHECK(exists(shell / name / "weights.json"));
    shell.output("mlpviz check '" + name + "'");
  }
}

}  // namespace mlpviz::testing
