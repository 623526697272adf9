// Starts the module in a worker, and takes requests to it.
"use strict";

/** @param {string} id */
async function unpacked(id) {
  const letters = atob(part(id).textContent);
  const bytes = new Uint8Array(letters.length);
  for (let k = 0; k < bytes.length; ++k) bytes[k] = letters.charCodeAt(k);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

class Engine {
  #worker = new Worker(URL.createObjectURL(new Blob([part("worker").textContent], { type: "text/javascript" })));
  /** @type {{resolve: (reply: Reply) => void, reject: (error: Error) => void}[]} */
  #waiting = [];

  constructor() {
    this.#worker.addEventListener("message", ({ data }) => {
      const next = this.#waiting.shift();
      if (data.failure) next?.reject(new Error(data.failure));
      else next?.resolve(data);
    });
    this.#worker.addEventListener("error", () => this.#waiting.shift()?.reject(new Error("the worker cannot start")));
  }

  // The relaxed module is faster, where the browser has it and it gives the command line's numbers.
  static async start() {
    const engine = new Engine();
    const catalogue = unpacked("catalogue");
    for (const kind of ["relaxed", "plain"]) {
      const module = await unpacked(kind);
      if (!WebAssembly.validate(module)) continue;
      if ((await engine.#send({ module, catalogue: await catalogue })).refusal) continue;
      document.body.dataset.module = kind;
      return engine;
    }
    throw new Error("it lacks WebAssembly with vectors and exceptions");
  }

  /** @param {Action & Circumstances} request */
  ask(request) {
    return this.#send(JSON.stringify(request));
  }

  stop() {
    this.#worker.terminate();
  }

  /** @param {Start | string} message @returns {Promise<Reply>} */
  #send(message) {
    this.#worker.postMessage(message);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }
}
