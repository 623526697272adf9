// What a mouse or a finger does in the pictures: it drags weights, places points and draws digits.
"use strict";

/** @type {Weight | undefined} */
let heldWeight;

/** @param {PointerEvent | MouseEvent} event */
async function underPointer({ target, clientX, clientY }) {
  if (!(target instanceof HTMLCanvasElement) || slide !== undefined) return undefined;
  const box = target.getBoundingClientRect();
  const scale = Number(target.dataset.units) / box.width;
  const picture = [...part("pictures").children].indexOf(target);
  return engine.ask({ action: "point at", picture, place: [(clientX - box.x) * scale, (clientY - box.y) * scale] });
}

/** @param {string} value */
function setHeldWeight(value) {
  if (!heldWeight) return;
  find("held-value", HTMLInputElement).value = find("held-slider", HTMLInputElement).value = value;
  actOnLatest({ action: "change", changes: [[heldWeight.name, value]] });
}

/** @param {Weight} weight */
function hold(weight) {
  pause();
  heldWeight = weight;
  write("held-label", weight.label);
  const reach = Math.ceil(Math.max(5, 2 * Math.abs(Number(weight.value))));
  Object.assign(find("held-slider", HTMLInputElement), { min: -reach, max: reach, value: weight.value });
  find("held-value", HTMLInputElement).value = weight.value;
  part("held").hidden = false;
}

function letGo() {
  heldWeight = undefined;
  part("held").hidden = true;
}

/** @param {string} values */
function addPoint(values) {
  const pen = find("pen", HTMLSelectElement);
  change("point", (values + (pen.value || pen.options[1].value)).replace(/,$/, ""));
}

function listenToPictures() {
  const PIXELS_FOR_ONE = 40;
  const pictures = part("pictures");
  /** @type {{x: number, y: number, value: Promise<number | undefined>} | undefined} */
  let drag;
  let isLooking = false;

  /** @param {MouseEvent} event */
  const take = async (event) => {
    const found = await underPointer(event);
    if (found?.weight && hasControl("weights")) {
      hold(found.weight);
      return Number(found.weight.value);
    }
    letGo();
    if (found?.values && find("pen", HTMLSelectElement).value) addPoint(found.values.join(","));
    return undefined;
  };

  // A finger that moves scrolls the page, so it takes a weight by a tap, and moves it with the slider.
  let isFinger = false;
  pictures.addEventListener("pointerdown", (event) => {
    isFinger = event.pointerType === "touch";
    if (isFinger || event.button !== 0) return;
    drag = { x: event.clientX, y: event.clientY, value: take(event) };
  });
  pictures.addEventListener("click", (event) => isFinger && take(event));
  addEventListener("pointerup", () => (drag = undefined));
  addEventListener("pointermove", async ({ clientX, clientY }) => {
    if (!drag) return;
    const moved = clientX - drag.x + drag.y - clientY;
    const start = await drag.value;
    if (start !== undefined && moved !== 0) setHeldWeight((start + moved / PIXELS_FOR_ONE).toFixed(2));
  });
  pictures.addEventListener("pointermove", async (event) => {
    if (drag || isLooking || event.pointerType === "touch") return;
    isLooking = true;
    const found = await underPointer(event).finally(() => (isLooking = false));
    const weight = hasControl("weights") ? found?.weight : undefined;
    pictures.style.cursor = weight
      ? "ns-resize"
      : found?.values && find("pen", HTMLSelectElement).value
        ? "crosshair"
        : "";
    pictures.title = weight ? `${weight.label}: drag to change it` : "";
  });

  for (const [id, kind] of [
    ["held-slider", "input"],
    ["held-value", "change"],
  ])
    part(id).addEventListener(kind, () => setHeldWeight(find(id, HTMLInputElement).value));
  part("held-done").addEventListener("click", letGo);

  const typed = find("typed-point", HTMLInputElement);
  part("point-form").addEventListener("submit", (event) => {
    event.preventDefault();
    addPoint(typed.value.replaceAll(" ", ""));
  });
  part("only-points").addEventListener("change", () =>
    change("only-points", String(find("only-points", HTMLInputElement).checked)),
  );
  part("remove-points").addEventListener("click", () => change("point", "none"));
}

function listenToPad() {
  const pad = find("pad", HTMLCanvasElement);
  const context = pad.getContext("2d");
  if (!context) return;
  Object.assign(context, { lineWidth: pad.width / 14, lineCap: "round", lineJoin: "round", strokeStyle: "#fff" });
  /** @type {Place[][]} */
  let strokes = [];

  /** @param {PointerEvent} event */
  const extend = ({ offsetX, offsetY }) => {
    const stroke = strokes[strokes.length - 1];
    stroke.push([(offsetX * pad.width) / pad.clientWidth, (offsetY * pad.height) / pad.clientHeight]);
    context.beginPath();
    context.moveTo(...stroke[Math.max(stroke.length - 2, 0)]);
    context.lineTo(...stroke[stroke.length - 1]);
    context.stroke();
    actOnLatest({ action: "sketch", strokes });
  };
  pad.addEventListener("pointerdown", (event) => {
    const shown = find("views-activations", HTMLInputElement);
    if (!shown.checked) shown.click();
    pad.setPointerCapture(event.pointerId);
    strokes.push([]);
    extend(event);
  });
  pad.addEventListener("pointermove", (event) => pad.hasPointerCapture(event.pointerId) && extend(event));
  part("wipe").addEventListener("click", () => {
    strokes = [];
    context.clearRect(0, 0, pad.width, pad.height);
    actOnLatest({ action: "sketch", strokes });
  });
}
