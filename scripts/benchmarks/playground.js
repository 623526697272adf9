/* global ask, change, convnetjs, pause, play */
// The playground in real browsers: training beside ConvNetJS, the time until it is ready, and its frames.
import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { launch, Playground, scratch, shell } from "../../tests/browser/browser.js";

const ROUNDS = 5;
const PATTERNS = 1000; // of hole-in-square
const NETWORKS = [
  { name: "2-4-1, online", hidden: [4], activation: "sigmoid", eta: 0.5, batch: 1, epochs: 1000 },
  { name: "2-8-8-8-1, online", hidden: [8, 8, 8], activation: "sigmoid", eta: 0.5, batch: 1, epochs: 400 },
  {
    name: "Six layers of 8, tanh, batch 10",
    hidden: Array(6).fill(8),
    activation: "tanh",
    eta: 0.03,
    batch: 10,
    epochs: 400,
  },
];
const PLAYED = ["xor", "circle", "quadrants", "gaussians", "spirals", "hole-in-square", "sine", "blobs"];
const VIEWS = "network input hidden neurons landscape gradients activations accuracy histograms".split(" ");
const SHAPES = ["4", "8,8,8"];

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const heading = (...cells) => (console.log(), row(...cells), row(...cells.map(() => "---")));

// All that the page does for these epochs: it also scores and records them, and lays out a picture. Early in a run
// it scores nearly every epoch, on 1,500 patterns; after epoch 3,000, one in eleven or fewer.
async function pageNanoseconds(playground, epochs) {
  const milliseconds = await playground.page.evaluate(async (epochs) => {
    const before = await ask({ action: "draw" });
    const start = performance.now();
    const { epoch } = await ask({ action: "advance", epochs, seconds: 1000 });
    if (epoch !== before.epoch + epochs) throw new Error(`the run ended at epoch ${epoch}`);
    return performance.now() - start;
  }, epochs);
  return (milliseconds * 1e6) / epochs / PATTERNS;
}

function convNetNanoseconds({ hidden, activation, eta, batch, epochs }, patterns) {
  const net = new convnetjs.Net();
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: 2 },
    ...hidden.map((num_neurons) => ({ type: "fc", num_neurons, activation })),
    { type: "regression", num_neurons: 1 },
  ]);
  const trainer = new convnetjs.SGDTrainer(net, {
    learning_rate: eta / 10,
    momentum: 0,
    batch_size: batch,
    l2_decay: 0,
  });
  const points = Array.from({ length: patterns }, () => [2 * Math.random() - 1, 2 * Math.random() - 1]);
  const inputs = points.map((point) => new convnetjs.Vol(point));
  const targets = points.map((point) => [Number(Math.hypot(...point) >= 0.6)]);
  const rounds = epochs / 10;
  const start = performance.now();
  for (let round = 0; round < rounds; ++round) inputs.forEach((input, k) => trainer.train(input, targets[k]));
  return ((performance.now() - start) * 1e6) / rounds / patterns;
}

// With a new epoch in each frame. Then the rate is changed while it trains.
async function playing(playground, settings) {
  await playground.go(`${settings}&stop=none&epochs=1000000&epoch=120`);
  return playground.page.evaluate(async () => {
    const SECONDS = 3;
    let frames = 0;
    const counter = new MutationObserver(() => ++frames);
    counter.observe(document.getElementById("time"), { childList: true });
    play();
    await new Promise((waited) => setTimeout(waited, 1000 * SECONDS));
    counter.disconnect();
    const start = performance.now();
    await change("eta", "0.01");
    const answer = performance.now() - start;
    pause();
    return [frames / SECONDS, answer];
  });
}

shell("mlpviz playground --problem xor");
console.log(`The page has ${statSync(join(scratch, "playground.html")).size.toLocaleString("en")} bytes.`);
const convNet = readFileSync(createRequire(import.meta.url).resolve("convnetjs"), "utf8");

for (const name of ["chromium", "firefox"]) {
  const browser = await launch(name);
  console.log(`\n${await browser.version()}`);
  const ready = [];
  for (let round = 0; round < ROUNDS; ++round) {
    const { page } = await Playground.open(browser, "playground.html");
    ready.push(await page.evaluate(() => performance.now()));
    await page.close();
  }
  console.log(`Ready after ${median(ready).toFixed(0)} ms; the first time, ${ready[0].toFixed(0)} ms.`);

  heading("Network", "Module", "ns a pattern", "ConvNetJS", "Ratio", "In the first 1,000 epochs");
  for (const plain of [false, true]) {
    const playground = await Playground.open(browser, "playground.html", { plain });
    await playground.page.addScriptTag({ content: convNet });
    for (const network of NETWORKS) {
      const { hidden, activation, eta, batch, epochs } = network;
      await playground.go(
        `problem=hole-in-square&hidden=${hidden}&activation=${activation}&eta=${eta}&batch=${batch}&epochs=100000`,
      );
      const early = await pageNanoseconds(playground, 1000);
      await pageNanoseconds(playground, 2000);
      const ours = [];
      const theirs = [];
      for (let round = 0; round < ROUNDS; ++round) {
        ours.push(await pageNanoseconds(playground, epochs));
        theirs.push(await playground.page.evaluate(convNetNanoseconds, network, PATTERNS));
      }
      const module = await playground.page.evaluate(() => document.body.dataset.module);
      const ratio = (time) => (median(theirs) / time).toFixed(1);
      row(network.name, module, median(ours).toFixed(0), median(theirs).toFixed(0), ratio(median(ours)), ratio(early));
    }
    await playground.page.close();
  }

  heading("Problem", "Frames a second", "ms to answer a change");
  const playground = await Playground.open(browser, "playground.html");
  for (const problem of PLAYED)
    row(problem, ...(await playing(playground, `problem=${problem}`)).map((figure) => figure.toFixed(0)));

  heading("View of `circle`: frames a second", ...SHAPES.map((hidden) => `hidden=${hidden}`));
  for (const view of VIEWS) {
    const rates = [];
    for (const hidden of SHAPES)
      rates.push((await playing(playground, `problem=circle&hidden=${hidden}&views=${view}`))[0].toFixed(0));
    row(view, ...rates);
  }
  await browser.close();
}
