// Each control does what it says.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { launch, Playground, scratch, shell } from "./browser.js";

const MARKUP = "</script><img src=x onerror=document.title='hacked'>";

// Images of an upright or a level bar, in the IDX format.
function writeImages() {
  const SIDE = 14;
  const labels = Array.from({ length: 60 }, (_, k) => k % 2);
  const pixels = labels.flatMap((label, k) =>
    Array.from({ length: SIDE * SIDE }, (_, pixel) => {
      const across = label ? Math.floor(pixel / SIDE) : pixel % SIDE;
      return across === 6 + (k % 3) ? 255 : 0;
    }),
  );
  shell("mkdir bars");
  const header = (...sizes) => [0, 0, 8, sizes.length, ...sizes.flatMap((size) => [0, 0, 0, size])];
  writeFileSync(join(scratch, "bars/train-images-idx3-ubyte"), Buffer.from([...header(60, SIDE, SIDE), ...pixels]));
  writeFileSync(join(scratch, "bars/train-labels-idx1-ubyte"), Buffer.from([...header(60), ...labels]));
}

writeImages();
writeFileSync(join(scratch, "markup.csv"), `a,${MARKUP},y\n0,0,<b>no\n0,1,<i>yes\n1,0,<i>yes\n1,1,<b>no\n`);
shell(`mlpviz playground --problem xor
  mlpviz playground --problem circle --controls noise,batch --out few.html
  mlpviz playground --data markup.csv --title "${MARKUP}" --hidden 2 --out markup.html
  mlpviz train --data bars --class-names upright,level --hidden 8 --epochs 200 --frames none --out barred
  mlpviz playground --weights barred --out bars.html`);

const layersOf = async (playground) => JSON.parse(await playground.weights()).layers;

// Notes each text that is painted, with its place in the window.
const watchTexts = (playground) =>
  playground.page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.painted = new Map();
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      const { x, y, width } = this.canvas.getBoundingClientRect();
      const { e, f } = this.getTransform();
      window.painted.set(text, [x + (e * width) / this.canvas.width, y + (f * width) / this.canvas.width]);
      fillText.call(this, text, ...place);
    };
  });
const placeOf = (playground, text) => playground.page.evaluate((text) => window.painted.get(text), text);

for (const name of ["chromium", "firefox"]) {
  describe(name, () => {
    let browser;
    let playground;
    const open = async (file, options) => (playground = await Playground.open(browser, file, options));
    before(async () => (browser = await launch(name)));
    afterEach(async () => {
      assert.deepEqual(playground.errors, []);
      await playground.page.close();
    });
    after(() => browser.close());

    test("play, pause, step, going back and reset", async () => {
      const { page } = await open("playground.html");
      const start = await playground.picture();
      await playground.press("#step");
      assert.equal(await playground.text("#time"), "epoch 1");
      const afterOne = await playground.weights();
      await page.click("#play");
      await page.waitForFunction(() => document.getElementById("epoch").valueAsNumber > 5);
      await playground.press("#play");
      const paused = await playground.text("#time");
      assert.equal(await playground.address(), `problem=xor&${paused.replace(" ", "=")}`);
      assert.equal(await playground.text("#time"), paused);
      shell(`${await playground.text("#command")} --frames none --out again --overwrite`);
      assert.equal(await playground.weights(), shell("cat again/weights.json"));

      await page.focus("#epoch");
      for (const key of ["Home", "ArrowRight"]) await page.keyboard.press(key);
      await playground.settled();
      assert.equal(await playground.weights(), afterOne);
      await playground.choose("#speed", "1e6");
      await page.click("#play");
      await page.waitForFunction(() => document.getElementById("score").textContent.includes("converged"));
      assert.equal(await playground.text("#time"), "epoch 3,932");
      await playground.press("#reset");
      assert.equal(await playground.picture(), start);
    });

    test("the keyboard plays, steps and resets, also after a click", async () => {
      const { page } = await open("playground.html");
      for (const [key, epoch] of [
        ["ArrowRight", 1],
        ["ArrowRight", 2],
        ["ArrowLeft", 1],
        ["r", 0],
      ]) {
        await page.keyboard.press(key);
        await playground.settled();
        assert.equal(await playground.text("#time"), `epoch ${epoch}`);
      }
      await playground.press("#reset");
      await page.keyboard.press(" ");
      await page.waitForFunction(() => document.getElementById("epoch").valueAsNumber > 1);
    });

    test("Pause stops the way to a far epoch", async () => {
      const { page } = await open("playground.html");
      await page.evaluate(() => (location.hash = "problem=spirals&epoch=99999999"));
      await page.waitForFunction(() => document.getElementById("play").textContent === "Pause");
      await playground.press("#play");
      assert.match(await playground.address(), /^problem=spirals(&epoch=\d{1,5})?$/);
    });

    test("layers, neurons, problems, noise and features", async () => {
      await open("playground.html");
      await playground.choose("#problem", "circle");
      for (const button of ["#add-layer", "#more-1", "#fewer-0"]) await playground.press(button);
      assert.match(await playground.text("#setup"), /^2–4–6–1 /);
      await playground.press("#remove-layer");
      await playground.choose("#set-noise", "0.3");
      await playground.press('[id="features-x^2"]');
      assert.match(await playground.text("#setup"), /^3–4–1 .* noise 0.3$/);
      assert.equal(
        await playground.text("#command"),
        "mlpviz train --problem circle --hidden 4 --set noise=0.3 --features 'x^2' --epochs 0",
      );
    });

    test("settings change while it runs, and the address restores the result", async () => {
      const { page } = await open("playground.html", { address: "problem=circle&stop=none&epoch=5" });
      await page.click("#more");
      await page.click("#play");
      await page.select("#field-activation", "relu");
      await page.click("#lower");
      for (const [id, text] of [
        ["batch", "25"],
        ["decay", "0.001"],
      ]) {
        await page.$eval(`#field-${id}`, (input) => (input.focus(), input.select()));
        await page.keyboard.type(`${text}\n`);
      }
      await page.waitForFunction(() =>
        /relu.*η 0.05 · decay 0.001 · batch 25/.test(document.getElementById("setup").textContent),
      );
      assert.equal(await playground.text("#play"), "Pause");
      await playground.press("#play");
      assert.match(await playground.text("#no-command"), /settings changed at epoch/);
      const [address, weights] = [await playground.address(), await playground.weights()];
      await playground.go("problem=xor");
      await playground.go(address);
      assert.equal(await playground.weights(), weights);
    });

    test("every view is drawn for some problem", async () => {
      const { page } = await open("playground.html");
      await watchTexts(playground);
      const drawn = new Map();
      for (const problem of ["xor", "blobs", "sine", "autoencoder"]) {
        await playground.go(`problem=${problem}&epoch=3`);
        for (const view of await page.$$eval("#views input:enabled", (boxes) => boxes.map(({ id }) => id.slice(6)))) {
          if (drawn.has(view)) continue;
          await playground.go(`problem=${problem}&epoch=3&views=${view}`);
          assert.equal(await playground.text("#message"), "");
          drawn.set(view, await playground.picture());
        }
      }
      const missing = await page.$$eval(
        "#views input",
        (boxes, views) => boxes.map(({ id }) => id.slice(6)).filter((view) => !views.includes(view)),
        [...drawn.keys()],
      );
      assert.deepEqual(
        missing.filter((view) => !["filters", "mistakes", "reconstructions"].includes(view)),
        [],
      ); // of images
      assert.equal(new Set(drawn.values()).size, drawn.size);
      await playground.go("views=network");
      await playground.press("#views-gradients");
      assert.equal(await playground.address(), "problem=xor&views=network,gradients");
    });

    test("a weight is dragged, and a threshold typed", async () => {
      const { page } = await open("playground.html");
      await watchTexts(playground);
      await playground.press("#reset");
      const [x, y] = await placeOf(playground, "0.66"); // from x2 to h2
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x, y - 80, { steps: 4 });
      await page.mouse.up();
      await page.waitForFunction(() => window.painted.has("2.66"));
      assert.equal((await layersOf(playground))[0].weights[1][1], 2.66);
      await playground.enter("#weight-t2_1", "1.5");
      assert.equal((await layersOf(playground))[1].biases[0], -1.5);
      assert.match(await playground.text("#no-command"), /weights were set by hand/);
    });

    test("points placed by hand are learned", async () => {
      const { page } = await open("playground.html", { address: "problem=or&views=plane" });
      await playground.choose("#pen", ",2");
      const { x, y, width, height } = await (await page.$("#pictures canvas")).boundingBox();
      await page.mouse.click(x + width / 2, y + height / 2);
      await page.waitForFunction(() => / of 5 right/.test(document.getElementById("score").textContent));
      assert.match(await playground.address(), /point=0\.\d+,0\.\d+,2$/);
      await playground.press("#remove-points");
      await playground.enter("#typed-point", "0, 0");
      await playground.choose("#pen", ",1");
      await playground.enter("#typed-point", "1, 1");
      await playground.press("#only-points");
      await playground.go(`${await playground.address()}&epoch=500`);
      assert.match(await playground.text("#score"), /2 of 2 right/);
      writeFileSync(join(scratch, "by-hand.json"), await playground.weights());
      assert.match(shell("mlpviz predict by-hand.json --input 0,0"), /\n0,0,1,/); // the opposite of "or"
    });

    test("a step has the numbers of Mazur's example, and leaves the run where it is", async () => {
      await open("playground.html", { address: "problem=mazur" });
      const weights = await playground.weights();
      await playground.press("#explain");
      let words = "";
      while ((await playground.page.$eval("#next-slide", (button) => button.ariaDisabled)) !== "true") {
        await playground.press("#next-slide");
        words += await playground.text("#slide-words");
      }
      for (const number of ["0.3775", "0.7514", "0.2984", "0.3589", "0.1498"])
        assert.ok(words.includes(number), number);
      await playground.press("#close-slides");
      assert.equal(await playground.weights(), weights);
    });

    test("failures get a message, and the page goes on", async () => {
      await open("playground.html", { address: "problem=nonesuch" });
      assert.match(await playground.text("#message"), /The address.*nonesuch/);
      for (const [address, message] of [
        ["eta=-1", /--eta/],
        ["views=filters", /filters/],
        ["epoch=%zz", /epoch/],
        ["hidden=5000,5000", /limit/],
        ["hidden=2000,2000", /too large/],
        ["problem=sine&eta=5&epoch=100", /Diverging.*--eta/],
        ["problem=xor-local-minimum&epoch=20000", /Stuck/],
      ]) {
        await playground.go(address);
        assert.match(await playground.text("#message"), message);
      }
      await playground.go("problem=sine&eta=5&epoch=100");
      await playground.enter("#field-eta", "0.1");
      await playground.press("#step");
      assert.equal(await playground.text("#time"), "epoch 1");
      assert.equal(await playground.text("#message"), "");
    });

    test("a drawing is answered by the trained network", async () => {
      const { page } = await open("bars.html");
      assert.equal(await playground.weights(), shell("cat barred/weights.json"));
      const { x, y } = await (await page.$("#pad")).boundingBox();
      for (const [answer, right, down] of [
        ["upright", 0, 90],
        ["level", 90, 0],
      ]) {
        await playground.press("#wipe");
        await watchTexts(playground);
        await page.mouse.move(x + 30, y + 30);
        await page.mouse.down();
        await page.mouse.move(x + 30 + right, y + 30 + down);
        await page.mouse.up();
        await playground.settled();
        assert.equal(
          await page.evaluate(() => [...window.painted.keys()].findLast((text) => text.startsWith("answer"))),
          `answer ${answer}`,
        );
      }
    });

    test("users' text stays text", async () => {
      const { page } = await open("markup.html", { address: `${encodeURIComponent(MARKUP)}=1` });
      assert.equal(await page.title(), MARKUP);
      assert.ok((await playground.text("#message")).includes("<img src"));
      assert.ok((await playground.text("#weights")).includes("<img src"));
      assert.equal(await page.$$eval("img, b, i", (found) => found.length), 0);
    });

    test("--controls shows only those", async () => {
      const { page } = await open("few.html");
      const visible = await page.$$eval("button, input, select", (all) =>
        all.filter((one) => one.checkVisibility()).map(({ id }) => id),
      );
      assert.deepEqual(visible, ["play", "step", "reset", "set-noise", "field-batch"]);
    });

    // Firefox cannot be told to pretend.
    if (name !== "chromium") return;

    test("on a dark phone the views are stacked, a tap takes a weight, and nothing is fetched", async () => {
      const viewport = { width: 360, height: 740, isMobile: true, hasTouch: true };
      const { page } = await open("playground.html", { viewport, dark: true });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      assert.equal(await page.$$eval("#pictures canvas", (all) => all.length), 5);
      assert.ok(
        await page.$eval("#pictures canvas", (canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[0] < 40),
      );
      await watchTexts(playground);
      await playground.press("#reset");
      await page.touchscreen.tap(...(await placeOf(playground, "−0.53")));
      await page.waitForSelector("#held", { visible: true });
      await playground.enter("#held-value", "3");
      assert.equal((await layersOf(playground))[0].weights[0][0], 3);
      const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
      assert.deepEqual(
        fetched.filter((url) => !url.startsWith("blob:")),
        [],
      );
    });
  });
}
