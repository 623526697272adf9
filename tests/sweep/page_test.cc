// A sweep's page, in a browser.
#include <doctest/doctest.h>

#include "support/browser.h"
#include "support/shell.h"

namespace mlpviz::testing {

TEST_CASE("the table sorts by number, and each row's commands follow it and fit a phone" *
          needing("chromium")) {
  const Shell shell;
  shell.output(
      "mlpviz sweep --problem xor --vary epochs=900,20000,30 --eta 2 --seeds 1..3 --frames none --out s");
  CHECK(seen_on_a_phone(shell, shell.read("s/index.html"), R"js(
    const rows = () => [...document.querySelectorAll("tbody")].map(group => group.rows);
    const order = () => rows().map(([figures]) => figures.cells[0].textContent).join(" ");
    const heading = name => [...document.querySelectorAll("th")].find(cell => cell.textContent.includes(name));
    const seen = [];
    for (const name of ["epoch_limit", "epoch_limit", "error"]) {
      heading(name).click();
      seen.push(order());
    }
    for (const [figures, commands] of rows()) {
      if (commands.hidden) figures.click();
      const code = commands.querySelector("code");
      const box = code.getBoundingClientRect();
      seen.push(code.textContent.match(/--epochs \d+/) + " " + (box.width > 0 && box.right <= innerWidth));
    }
    return seen.join("; ");)js") ==
        "30 900 20000; 20000 900 30; 20000 900 30; --epochs 20000 true; --epochs 900 true; --epochs 30 true");
}

}  // namespace mlpviz::testing
