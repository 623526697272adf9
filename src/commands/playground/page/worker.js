// Runs the module beside the page, so that the controls answer while it trains.
"use strict";
{
  const FAMILY = "Inter, system-ui, sans-serif";
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  const decoder = new TextDecoder();

  /** @type {ModuleExports} */
  let engine;

  /** @param {number} start @param {number} bytes */
  const textAt = (start, bytes) => decoder.decode(new Uint8Array(engine.memory.buffer, start >>> 0, bytes));

  const page = {
    /** @param {number} start @param {number} bytes @param {number} weight */
    textWidth(start, bytes, weight) {
      if (!ruler) throw new Error("this browser cannot measure text");
      ruler.font = `${weight} 100px ${FAMILY}`;
      return ruler.measureText(textAt(start, bytes)).width / 100;
    },
    /** @param {number} json @param {number} bytes @param {number} numbers @param {number} count */
    respond(json, bytes, numbers, count) {
      const shapes = new Float64Array(engine.memory.buffer, numbers >>> 0, count).slice();
      postMessage({ ...JSON.parse(textAt(json, bytes)), shapes }, { transfer: [shapes.buffer] });
    },
  };

  // Of the system's calls, the module needs only the clock. The others say that they are not supported.
  const NOT_SUPPORTED = 52;
  const system = new Proxy(
    {},
    {
      get: (_, name) =>
        name === "clock_time_get"
          ? (/** @type {number} */ _clock, /** @type {bigint} */ _precision, /** @type {number} */ into) => {
              new DataView(engine.memory.buffer).setBigUint64(into, BigInt(Math.round(performance.now() * 1e6)), true);
              return 0;
            }
          : () => NOT_SUPPORTED,
    },
  );

  /** @param {Uint8Array} bytes */
  const handOver = (bytes) => {
    const start = engine.makeRoom(bytes.length) >>> 0;
    new Uint8Array(engine.memory.buffer).set(bytes, start);
  };

  /** @param {Start} start */
  const begin = async ({ module, catalogue }) => {
    const { instance } = await WebAssembly.instantiate(module, { page, wasi_snapshot_preview1: system });
    engine = /** @type {ModuleExports} */ (/** @type {unknown} */ (instance.exports));
    engine._initialize();
    if (!engine.roundsOnce()) return postMessage({ refusal: "this module would give other numbers here" });
    handOver(catalogue);
    engine.load();
    postMessage({});
  };

  addEventListener("message", async (/** @type {MessageEvent<Start | string>} */ { data }) => {
    try {
      if (typeof data !== "string") return await begin(data);
      handOver(new TextEncoder().encode(data));
      engine.request();
    } catch (error) {
      postMessage({ failure: String(error) });
    }
  });
}
