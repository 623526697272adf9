// Opens pages in the machine's own browsers, and works them as a user would.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const program = process.env.MLPVIZ ?? resolve(import.meta.dirname, "../../build/mlpviz");

export const scratch = mkdtempSync(join(tmpdir(), "mlpviz-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

// Runs a line of the shell in the scratch folder, and gives what it prints. A diverged run is no failure here.
export const shell = (line) =>
  execFileSync("bash", ["-c", `mlpviz() { "$0" "$@" || [[ $? == 3 ]]; }; ${line}`, program], {
    cwd: scratch,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 1e9,
  });

export function launch(name) {
  if (name === "firefox") {
    const executablePath = shell("command -v firefox-esr || command -v firefox").trim();
    return puppeteer.launch({
      browser: "firefox",
      executablePath,
      extraPrefsFirefox: { "services.settings.server": "data:,#remote-settings-dummy/v1" },
    });
  }
  const args = ["--disable-quic", "--disable-component-update", ...(process.getuid() === 0 ? ["--no-sandbox"] : [])];
  return puppeteer.launch({ executablePath: shell("command -v chromium").trim(), args });
}

export class Playground {
  errors = [];

  // With `plain`, the browser claims not to know the first module that it is offered.
  static async open(
    browser,
    file,
    { address = "", viewport = { width: 1280, height: 800 }, plain = false, dark = false } = {},
  ) {
    const playground = new Playground();
    const page = (playground.page = await browser.newPage());
    page.on("pageerror", (error) => playground.errors.push(error.message));
    await page.setViewport(viewport);
    if (dark) await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
    await page.evaluateOnNewDocument((refusals) => {
      const validate = WebAssembly.validate;
      WebAssembly.validate = (bytes) => refusals-- <= 0 && validate(bytes);
      // Keeps what would be downloaded.
      HTMLAnchorElement.prototype.click = function () {
        window.downloaded = fetch(this.href).then((file) => file.text());
      };
    }, Number(plain));
    await page.goto(`${pathToFileURL(resolve(scratch, file))}${address && "#"}${address}`);
    await playground.settled();
    return playground;
  }

  async settled() {
    const isIdle = () => document.body.ariaBusy === "false" && document.getElementById("play").textContent === "Play";
    await this.page.waitForFunction(isIdle, { polling: 10, timeout: 120_000 });
  }

  async go(address) {
    await this.page.evaluate(
      (hash) =>
        new Promise((changed) => {
          history.replaceState(null, "", "#elsewhere");
          addEventListener("hashchange", () => changed(), { once: true });
          location.hash = hash;
        }),
      address,
    );
    await this.settled();
  }

  // Opens the panel and the section that hold a control.
  async reveal(selector) {
    const isHidden = await this.page.$eval(selector, (control) => {
      control.closest("details")?.setAttribute("open", "");
      return control.closest("aside")?.hidden;
    });
    if (isHidden) await this.press("#more");
  }

  async press(selector) {
    await this.reveal(selector);
    await this.page.click(selector);
    await this.settled();
  }

  async choose(selector, value) {
    await this.reveal(selector);
    await this.page.select(selector, value);
    await this.settled();
  }

  async enter(selector, text) {
    await this.reveal(selector);
    await this.page.$eval(selector, (input) => (input.focus(), input.select()));
    await this.page.keyboard.type(`${text}\n`);
    await this.settled();
  }

  text(selector) {
    return this.page.$eval(selector, (element) =>
      element.checkVisibility() || element.closest("aside") ? element.textContent : "",
    );
  }

  async address() {
    await new Promise((waited) => setTimeout(waited, 300));
    return this.page.evaluate(() => location.hash.slice(1));
  }

  picture() {
    return this.page.$$eval("#pictures canvas", (canvases) => canvases.map((canvas) => canvas.toDataURL()).join());
  }

  // The text of weights.json.
  async weights() {
    await this.page.$eval("#save", (button) => button.click());
    await this.settled();
    return this.page.evaluate(() => window.downloaded);
  }
}
