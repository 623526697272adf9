// The controls for the problem, the network, learning and the views. The module says what they offer.
"use strict";

const chosenControls = (document.body.dataset.controls ?? "").split(" ").filter(Boolean);
const USUALLY_IN_SIGHT = ["problem", "hidden", "activation", "eta", "sketch"];

/** @param {string} name */
const hasControl = (name) => chosenControls.length === 0 || chosenControls.includes(name);

/** @param {string} name */
const isInSight = (name) => (chosenControls.length ? chosenControls : USUALLY_IN_SIGHT).includes(name);

// Hides the controls that --controls leaves out, and brings the chosen ones into sight.
function arrangeControls() {
  for (const control of document.querySelectorAll("[data-control]")) {
    const name = control.getAttribute("data-control") ?? "";
    if (!hasControl(name)) control.classList.add("unwanted");
    else if (isInSight(name) && control.closest("aside")) part("in-sight").append(control);
  }
  if (chosenControls.length) part("more").classList.add("unwanted");
}

/** @param {string} name @param {string} value */
const change = (name, value) => act({ action: "change", changes: [[name, value]] });

// The next of 1, 2, 5, 10, 20 and so on.
/** @param {number} value @param {1 | -1} direction */
function nextRound(value, direction) {
  const power = Math.floor(Math.log10(value));
  const rounds = [power - 1, power, power + 1].flatMap((tens) => [1, 2, 5].map((lead) => Number(`${lead}e${tens}`)));
  return (direction > 0 ? rounds.find((round) => round > value) : rounds.findLast((round) => round < value)) ?? value;
}

/** @param {string} id @param {string} text @param {string} meaning @param {() => unknown} onclick */
const smallButton = (id, text, meaning, onclick) =>
  make("button", { id, ariaLabel: meaning, title: meaning, onclick }, text);

/** @param {Field} field @returns {HTMLElement[]} */
function inputFor({ name, form, words }) {
  const id = `field-${name}`;
  if (form === "choice") {
    const select = make("select", { id, onchange: () => change(name, select.value || "default") });
    return [select];
  }
  const input = make("input", { id, autocomplete: "off", autocapitalize: "off", spellcheck: false });
  if (form === "toggle") input.type = "checkbox";
  input.addEventListener("change", () => {
    input.defaultValue = input.value;
    change(name, form === "toggle" ? String(input.checked) : input.value.trim() || "default");
  });
  if (name === "eta") {
    const step = (/** @type {1 | -1} */ direction) => () =>
      change(name, String(nextRound(Number(input.defaultValue), direction)));
    return [
      smallButton("lower", "−", "A lower rate", step(-1)),
      input,
      smallButton("higher", "+", "A higher rate", step(1)),
    ];
  }
  input.setAttribute("list", `words-${name}`);
  return [input, make("datalist", { id: `words-${name}` }, ...words.map((word) => new Option(word)))];
}

/** @param {Field} field */
function showField(field) {
  const { name, value, unused } = field;
  if (!document.getElementById(`field-${name}`)) {
    const label = make("label", { htmlFor: `field-${name}` }, name === "eta" ? "eta, the learning rate" : name);
    const box = make("div", { className: "control" }, label, make("span", { className: "row" }, ...inputFor(field)));
    part(isInSight(name) ? "in-sight" : `group-${field.group}`).append(box);
  }
  const input = part(`field-${name}`);
  if (input instanceof HTMLSelectElement)
    offer(input, name === "error-axis" ? ["", ...field.words] : field.words, value);
  else if (input instanceof HTMLInputElement && field.form === "toggle") input.checked = value === "true";
  else if (input instanceof HTMLInputElement) fill(input, value);
  input.toggleAttribute("disabled", unused !== "");
  input.closest(".control")?.setAttribute("title", `${field.help} ${unused}`.trim());
}

/** @type {number[]} */
let widths = [];

/** @param {number[]} hidden */
function showLayers(hidden) {
  widths = hidden;
  const use = (/** @type {(number | string)[]} */ others) =>
    change("hidden", others.filter((width) => String(width).trim() !== "0").join(",") || "none");
  const layer = (/** @type {number} */ _, /** @type {number} */ k) => {
    const input = make("input", {
      id: `width-${k}`,
      ariaLabel: `Neurons in layer ${k + 1}`,
      inputMode: "numeric",
      autocomplete: "off",
    });
    input.addEventListener("change", () => {
      input.defaultValue = input.value;
      use(widths.map(String).with(k, input.value));
    });
    return make(
      "span",
      { className: "row" },
      smallButton(`fewer-${k}`, "−", `Remove a neuron from layer ${k + 1}`, () => use(widths.with(k, widths[k] - 1))),
      input,
      smallButton(`more-${k}`, "+", `Add a neuron to layer ${k + 1}`, () => use(widths.with(k, widths[k] + 1))),
    );
  };
  rebuild(part("layers"), hidden.length, () => [
    ...hidden.map(layer),
    make(
      "span",
      { className: "row" },
      smallButton("remove-layer", "− layer", "Remove the last hidden layer", () => use(widths.slice(0, -1))),
      smallButton("add-layer", "+ layer", "Add a hidden layer", () => use([...widths, widths.at(-1) ?? 2])),
    ),
  ]);
  find("remove-layer", HTMLButtonElement).disabled = hidden.length === 0;
  hidden.forEach((width, k) => fill(find(`width-${k}`, HTMLInputElement), String(width)));
}

/**
 * A box to tick for each item of a list.
 * @param {string} name
 * @param {{name: string, obstacle: string}[]} items
 * @param {string[]} chosen
 */
function showList(name, items, chosen) {
  const list = part(name);
  list.dataset.chosen = JSON.stringify(chosen);
  rebuild(
    list,
    items.map((item) => item.name),
    () =>
      items.map((item) => {
        const box = make("input", { id: `${name}-${item.name}`, type: "checkbox" });
        box.addEventListener("change", () => {
          /** @type {string[]} */
          const others = JSON.parse(list.dataset.chosen ?? "[]").filter(
            (/** @type {string} */ each) => each !== item.name,
          );
          change(
            name,
            (box.checked ? [...others, item.name] : others).join(",") || (name === "views" ? "default" : "none"),
          );
        });
        return make("label", { className: "tick" }, box, item.name);
      }),
  );
  for (const item of items) {
    const box = find(`${name}-${item.name}`, HTMLInputElement);
    box.checked = chosen.includes(item.name);
    box.disabled = item.obstacle !== "";
    box.parentElement?.setAttribute("title", item.obstacle && `It ${item.obstacle}.`);
  }
}

/** @param {Controls["parameters"]} parameters */
function showParameters(parameters) {
  rebuild(
    part("parameters"),
    parameters.map(({ name }) => name),
    () =>
      parameters.map(({ name }) => {
        const select = make("select", { id: `set-${name}`, onchange: () => change("set", `${name}=${select.value}`) });
        return make("div", { className: "control" }, make("label", { htmlFor: select.id }, name), select);
      }),
  );
  for (const { name, words, value } of parameters) offer(find(`set-${name}`, HTMLSelectElement), words, value);
}

/** @param {Weight[]} weights */
function showWeights(weights) {
  rebuild(
    part("weights"),
    weights.map(({ name, label }) => name + label),
    () =>
      weights.map(({ name, label }) => {
        const input = make("input", { id: `weight-${name}`, autocomplete: "off", onfocus: pause });
        input.addEventListener("change", () => change(name, (input.defaultValue = input.value)));
        return make("div", { className: "control" }, make("label", { htmlFor: input.id }, label), input);
      }),
  );
  for (const { name, value } of weights) fill(find(`weight-${name}`, HTMLInputElement), value);
}

/** @param {Controls["points"]} points */
function showPoints(points) {
  part("points").hidden = !points;
  const pen = find("pen", HTMLSelectElement);
  const names = !points
    ? []
    : points.classes.length
      ? points.classes.map((name) => `a point of class ${name}`)
      : ["a point"];
  rebuild(pen, names, () => [
    new Option("nothing", ""),
    ...names.map((name, k) => new Option(name, points?.classes.length ? `,${k + 1}` : ",")),
  ]);
  if (!points) return;
  find("typed-point", HTMLInputElement).placeholder = points.columns.slice(0, 2).join(", ");
  find("only-points", HTMLInputElement).checked = points.alone;
  find("remove-points", HTMLButtonElement).disabled = points.count === 0;
}

/** @param {Controls} controls */
function showControls(controls) {
  offer(find("problem", HTMLSelectElement), controls.problems, controls.problem);
  part("problems").hidden = controls.problems.length < 2;
  write("description", controls.description);
  showParameters(controls.parameters);
  showList(
    "features",
    controls.offeredFeatures.map((name) => ({ name, obstacle: "" })),
    controls.features,
  );
  part("feature-list").hidden = controls.offeredFeatures.length === 0;
  showLayers(controls.hidden);
  const layers = controls.fields.find(({ name }) => name === "hidden");
  Object.assign(part("field-hidden"), { disabled: Boolean(layers?.unused), title: layers?.unused });
  part("explain").hidden = Boolean(layers?.unused) && controls.weights.length === 0; // too large for good
  controls.fields.filter(({ name }) => name !== "hidden" && hasControl(name)).forEach(showField);
  showList("views", controls.offeredViews, controls.views);
  showWeights(controls.weights);
  showPoints(controls.points);
  part("sketching").hidden = !controls.takesSketch;
}
