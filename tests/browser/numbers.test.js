// The page against the command line, bit for bit.
import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { launch, Playground, scratch, shell } from "./browser.js";

const NEED_FILES = ["fashion-mnist", "mnist"];
const problems = readdirSync(join(import.meta.dirname, "../../problems"))
  .map((file) => file.replace(".json", ""))
  .filter((name) => !NEED_FILES.includes(name))
  .sort();

const runs = new Map();

function trained(flags) {
  if (!runs.has(flags)) {
    shell(`mlpviz train ${flags} --frames none --out run --overwrite`);
    runs.set(flags, {
      weights: shell("cat run/weights.json"),
      epochs: JSON.parse(shell("cat run/summary.json")).epochs,
    });
  }
  return runs.get(flags);
}

shell("mlpviz playground --problem xor");
// Decay takes the weights of dead ReLUs down to the smallest floats.
shell(
  `seq 150 | awk 'BEGIN { print "a,b,y" } { print sin($1) "," cos(3 * $1) "," (sin($1) > 0 ? "up" : "down") }' >table.csv`,
);
shell("mlpviz playground --data table.csv --out table.html");

test("the page has less than 3 MB", () => assert.ok(statSync(join(scratch, "playground.html")).size < 3e6));

for (const name of ["chromium", "firefox"]) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch(name)));
    after(() => browser.close());

    for (const plain of [false, true]) {
      const module = plain ? "plain" : "relaxed";

      test(`the ${module} module ends each built-in problem with the command line's weights`, async () => {
        const playground = await Playground.open(browser, "playground.html", { plain });
        assert.equal(await playground.page.evaluate(() => document.body.dataset.module), module);
        assert.deepEqual(
          await playground.page.$$eval("#problem option", (all) => all.map(({ value }) => value)),
          problems,
        );
        for (const problem of problems) {
          const { weights, epochs } = trained(`--problem ${problem}`);
          await playground.go(`problem=${problem}&epoch=${epochs}`);
          assert.equal(await playground.weights(), weights, problem);
          assert.equal(await playground.text("#command"), `mlpviz train --problem ${problem}`);
        }
        assert.deepEqual(playground.errors, []);
      });

      test(`the ${module} module follows each optimizer and activation`, async () => {
        const playground = await Playground.open(browser, "playground.html", { plain });
        for (const settings of [
          "optimizer=nesterov&momentum=0.9&activation=relu&dropout=0.2",
          "optimizer=rmsprop&activation=leaky-relu&l1=0.001&schedule=cosine",
          "optimizer=adam&decay=0.01&features=sin(x),x*y&set=noise=0.3&init=normal:1",
          "optimizer=rprop&hidden=30,7&init=he",
          "optimizer=quickprop&activation=sigmoid&flat-spot=0.1",
          "hidden=none&activation=step&loss=squared",
        ]) {
          const flags = settings.split("&").map((pair) => `--${pair.replace("=", " '")}'`);
          await playground.go(`problem=moons&${settings}&stop=none&epochs=40&epoch=40`);
          assert.equal(
            await playground.weights(),
            trained(`--problem moons ${flags.join(" ")} --stop none --epochs 40`).weights,
            settings,
          );
        }
      });
    }

    test("a table ends with the command line's weights", async () => {
      const { weights, epochs } = trained("--data table.csv");
      assert.match(weights, /e-3\d/);
      const playground = await Playground.open(browser, "table.html", { address: `epoch=${epochs}` });
      assert.equal(await playground.weights(), weights);
    });
  });
}
