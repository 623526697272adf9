// Paints the shapes of include/mlpviz/picture.h on canvases. ../shape_numbers.cc writes what this reads.
"use strict";

class Painter {
  #numbers;
  #texts;
  #next = 0;

  /** @param {Reply} reply */
  constructor({ shapes, texts }) {
    this.#numbers = shapes;
    this.#texts = texts.values();
  }

  /**
   * Gives each picture a canvas, as wide as the container.
   * @param {HTMLElement} container
   * @param {number} width
   */
  paintInto(container, width) {
    let count = 0;
    while (this.#next < this.#numbers.length) {
      const canvas = container.children[count++] ?? container.appendChild(make("canvas"));
      if (canvas instanceof HTMLCanvasElement) this.#picture(canvas, Math.round(width * Math.min(devicePixelRatio, 3)));
    }
    while (count > 0 && container.children.length > count) container.lastElementChild?.remove();
  }

  /** @param {HTMLCanvasElement} canvas @param {number} pixels */
  #picture(canvas, pixels) {
    const [width, height] = this.#place();
    const scale = pixels / width;
    if (canvas.width !== pixels) canvas.width = pixels;
    if (canvas.height !== Math.round(height * scale)) canvas.height = Math.round(height * scale);
    canvas.dataset.units = String(width);
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("this browser cannot paint");
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.fillStyle = this.#color();
    context.fillRect(0, 0, width + 1, height + 1);
    const kinds = [this.#path, this.#box, this.#circles, this.#text, this.#cells];
    const shape = () => kinds[this.#number()].call(this, context);
    this.#each(shape); // the still ones
    this.#each(shape);
  }

  /** @param {CanvasRenderingContext2D} context */
  #path(context) {
    const clip = this.#number();
    if (clip) {
      context.save();
      context.beginPath();
      context.rect(...this.#rect());
      context.clip();
    }
    const closed = this.#number();
    context.beginPath();
    this.#each(() => {
      this.#each((k) =>
        k ? context.lineTo(this.#number(), this.#number()) : context.moveTo(this.#number(), this.#number()),
      );
      if (closed) context.closePath();
    });
    this.#use(context, "round")();
    if (clip) context.restore();
  }

  /** @param {CanvasRenderingContext2D} context */
  #box(context) {
    context.beginPath();
    context.rect(...this.#rect());
    this.#use(context, "miter")();
  }

  /** @param {CanvasRenderingContext2D} context */
  #circles(context) {
    const radius = Math.max(this.#number(), 0);
    const paint = this.#use(context, "round");
    this.#each(() => {
      context.beginPath();
      context.arc(this.#number(), this.#number(), radius, 0, 2 * Math.PI);
      paint();
    });
  }

  /** @param {CanvasRenderingContext2D} context */
  #text(context) {
    const CAPITAL_HEIGHT = 0.727;
    const [x, y] = this.#place();
    const size = this.#number();
    context.font = `${this.#number()} ${size}px Inter, system-ui, sans-serif`;
    context.fillStyle = this.#color();
    context.textAlign = /** @type {const} */ (["left", "center", "right"])[this.#number()];
    context.save();
    context.translate(x, y);
    if (this.#number()) context.rotate(-Math.PI / 2);
    context.fillText(this.#texts.next().value ?? "", 0, (CAPITAL_HEIGHT / 2) * size);
    context.restore();
  }

  /** @param {CanvasRenderingContext2D} context */
  #cells(context) {
    const rect = this.#rect();
    const columns = this.#number();
    const count = this.#number();
    if (count === 0) return;
    const image = new ImageData(columns, count / columns);
    const bytes = new DataView(image.data.buffer);
    for (let cell = 0; cell < count; ++cell) bytes.setUint32(4 * cell, this.#number());
    const tile = new OffscreenCanvas(image.width, image.height);
    tile.getContext("2d")?.putImageData(image, 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(tile, ...rect);
  }

  /**
   * Reads a fill and a stroke, and gives a function that paints the context's path with them.
   * @param {CanvasRenderingContext2D} context
   * @param {CanvasLineJoin} join
   */
  #use(context, join) {
    const fills = this.#number();
    if (fills) context.fillStyle = this.#color();
    let width = 0;
    if (this.#number()) {
      context.strokeStyle = this.#color();
      context.lineWidth = width = this.#number();
      /** @type {number[]} */
      const dashes = [];
      this.#each(() => dashes.push(this.#number()));
      context.setLineDash(dashes);
      context.lineCap = dashes.length ? "butt" : "round";
      context.lineJoin = join;
    }
    return () => {
      if (fills) context.fill("evenodd");
      if (width > 0) context.stroke();
    };
  }

  /** @param {(index: number) => unknown} read */
  #each(read) {
    for (let index = 0, count = this.#number(); index < count; ++index) read(index);
  }

  #number() {
    return this.#numbers[this.#next++];
  }

  /** @returns {Place} */
  #place() {
    return [this.#number(), this.#number()];
  }

  /** @returns {[number, number, number, number]} */
  #rect() {
    return [...this.#place(), ...this.#place()];
  }

  #color() {
    return `#${this.#number().toString(16).padStart(8, "0")}`;
  }
}
