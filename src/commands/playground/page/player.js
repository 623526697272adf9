// Plays the run, and shows the module's replies. It comes last, and starts the page.
"use strict";

/** @type {Engine} */
let engine;
let playing = false;
let plays = 0; // so that an earlier one can tell that it is over
/** @type {number | undefined} */
let slide;
let shownEpoch = 0;
const darkSystem = matchMedia("(prefers-color-scheme: dark)");

/** @returns {Circumstances} */
function circumstances() {
  const { width, top } = part("pictures").getBoundingClientRect();
  const height = Math.round(innerHeight - top - scrollY - 12);
  return { window: { width: Math.round(width), height, dark: darkSystem.matches }, slide };
}

/** @param {string} text @param {"refusal" | "remark"} kind */
function say(text, kind = "remark") {
  write("message-text", text && text[0].toUpperCase() + text.slice(1));
  part("message").className = kind;
  part("message").hidden = text === "";
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let addressTimer;

// Browsers allow only so many changes of the address in a second.
/** @param {Pairs} pairs */
function showAddress(pairs) {
  const escaped = (/** @type {string} */ text) => encodeURIComponent(text).replace(/%(2C|3D|3A)/g, decodeURIComponent);
  const hash = `#${pairs.map((pair) => pair.map(escaped).join("=")).join("&")}`;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(
    () => history.replaceState(null, "", location.href.split("#")[0] + (pairs.length ? hash : "")),
    200,
  );
}

/** @param {Reply} reply */
function show(reply) {
  shownEpoch = reply.epoch;
  Object.assign(find("epoch", HTMLInputElement), { max: reply.end, disabled: reply.end === 0 });
  if (!latest) find("epoch", HTMLInputElement).valueAsNumber = reply.epoch;
  if (reply.heading) {
    for (const id of /** @type {const} */ (["title", "setup", "time", "score"])) write(id, reply.heading[id]);
    write("clock", reply.heading.time);
    if (document.title !== reply.heading.title) document.title = reply.heading.title;
    document.documentElement.classList.toggle("dark", reply.heading.dark);
  }
  if (reply.controls) showControls(reply.controls);
  if (reply.address && !reply.refusal) showAddress(reply.address);
  write("command", reply.command ?? "");
  write("no-command", reply.whyNoCommand ?? "Pause to see the command.");
  if (!reply.slide) slide = undefined;
  part("slides").hidden = !reply.slide;
  part("explain").ariaPressed = String(Boolean(reply.slide));
  write("slide-title", reply.slide?.title ?? "");
  write("slide-words", reply.slide?.words ?? "");
  part("next-slide").ariaDisabled = String(Boolean(reply.slide?.isLast));
  part("previous-slide").ariaDisabled = String(slide === 0);
  if (reply.refusal) say(reply.refusal, "refusal");
  else if (reply.remark) say(reply.remark, reply.diverged ? "refusal" : "remark");
  new Painter(reply).paintInto(part("pictures"), part("pictures").clientWidth);
}

let unanswered = 0;

/** @param {Action} action */
async function ask(action) {
  ++unanswered;
  document.body.ariaBusy = "true";
  try {
    return await engine.ask({ ...action, ...circumstances(), playing: playing && action.action === "advance" });
  } catch (error) {
    // Its memory may be in any state now.
    setPlaying(false);
    engine.stop();
    engine = await Engine.start();
    const reply = await engine.ask({ action: "draw", ...circumstances() });
    return { ...reply, refusal: `That was too much for this browser, and the page has begun again (${error}).` };
  } finally {
    // After the reply has been shown, and has led to any further request.
    setTimeout(() => (document.body.ariaBusy = String(--unanswered > 0)));
  }
}

/** @param {Action} action */
async function act(action) {
  if (!["draw", "pause", "sketch"].includes(action.action)) say("");
  if (!["draw", "pause", "change"].includes(action.action)) letGo();
  let reply = await ask(action);
  show(reply);
  if (action.action === "open" && reply.catchingUp) {
    const own = ++plays;
    setPlaying(true);
    while (reply.catchingUp) show((reply = await ask({ action: "catch up" })));
    if (own !== plays) return;
    setPlaying(false);
  }
  const hasTrained = action.action === "open" || action.action === "advance";
  if (hasTrained && reply.ended && !reply.refusal) show(await ask({ action: "diagnose" }));
}

/** @type {Action | undefined} */
let latest;

// For a slider or a drag: of the actions that come while one is being answered, only the last counts.
/** @param {Action} action */
async function actOnLatest(action) {
  const isWaiting = latest !== undefined;
  latest = action;
  if (isWaiting) return;
  for (let done; done !== latest;) await act((done = latest));
  latest = undefined;
  find("epoch", HTMLInputElement).valueAsNumber = shownEpoch;
}

/** @param {boolean} value */
function setPlaying(value) {
  playing = value;
  write("play", playing ? "Pause" : "Play");
}

function pause() {
  if (!playing) return;
  setPlaying(false);
  act({ action: "pause" });
}

// The pace grows with the epoch, since a network changes most at first.
async function play() {
  const SECONDS_TO_TRAIN_IN_A_FRAME = 0.008;
  const own = ++plays;
  const goesOn = () => playing && own === plays;
  slide = undefined;
  say("");
  letGo();
  setPlaying(true);
  /** @type {Promise<Reply> | undefined} */
  let next;
  for (let due = 1, before = performance.now(); goesOn();) {
    await new Promise(requestAnimationFrame);
    const reply = await next;
    if (!goesOn()) return;
    const now = performance.now();
    const pace = Number(find("speed", HTMLSelectElement).value) * (12 + (reply?.epoch ?? shownEpoch) / 2);
    due += (pace * Math.min(now - before, 100)) / 1000;
    before = now;
    if (reply?.ended || reply?.refusal) setPlaying(false);
    const epochs = Math.floor(due);
    due -= epochs;
    // The module works on the next frame while this one is painted.
    next = playing && epochs > 0 ? ask({ action: "advance", epochs, seconds: SECONDS_TO_TRAIN_IN_A_FRAME }) : undefined;
    if (reply) show(reply);
    if (reply?.ended) show(await ask({ action: "diagnose" }));
  }
}

/** @param {number} epoch */
function goTo(epoch) {
  setPlaying(false);
  actOnLatest({ action: "go", epoch: Math.max(epoch, 0) });
}

/** @param {number | undefined} number */
function showSlide(number) {
  setPlaying(false);
  say("");
  letGo();
  slide = number;
  part("slides").hidden = number === undefined; // it takes room from the picture
  act({ action: "draw" });
}

async function saveWeights() {
  const { weights } = await ask({ action: "save" });
  if (!weights) return;
  const href = URL.createObjectURL(new Blob([weights], { type: "application/json" }));
  make("a", { href, download: "weights.json" }).click();
}

/** @param {string} url */
function openAddress(url) {
  setPlaying(false);
  clearTimeout(addressTimer);
  return act({ action: "open", address: [...new URLSearchParams(new URL(url).hash.slice(1))] });
}

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  play: () => (playing ? pause() : play()),
  step: () => {
    setPlaying(false);
    act({ action: "advance", epochs: 1, seconds: 0 });
  },
  reset: () => {
    setPlaying(false);
    act({ action: "reset" });
  },
  explain: () => showSlide(slide === undefined ? 0 : undefined),
  "next-slide": () => part("next-slide").ariaDisabled !== "true" && showSlide((slide ?? 0) + 1),
  "previous-slide": () => slide && showSlide(slide - 1),
  "close-slides": () => showSlide(undefined),
  diagnose: () => {
    setPlaying(false);
    act({ action: "diagnose" });
  },
  save: saveWeights,
  dismiss: () => say(""),
  more: () => {
    part("panel").hidden = !part("panel").hidden;
    part("more").ariaExpanded = String(!part("panel").hidden);
    if (!part("panel").hidden && innerWidth <= 900) part("stage").scrollIntoView(); // the panel covers the lower half
  },
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  if (key === "Escape") {
    if (slide !== undefined || heldWeight) showSlide(undefined);
    return say("");
  }
  const isInControl =
    target instanceof Element && target.matches(key === " " ? "input, select, button, summary" : "input, select");
  if (isInControl || event.ctrlKey || event.altKey || event.metaKey) return;
  /** @type {Record<string, (() => unknown) | undefined>} */
  const keys = {
    " ": BUTTONS.play,
    r: BUTTONS.reset,
    ArrowRight: slide === undefined ? BUTTONS.step : BUTTONS["next-slide"],
    ArrowLeft: slide === undefined ? () => hasControl("epoch") && goTo(shownEpoch - 1) : BUTTONS["previous-slide"],
  };
  if (keys[key]) event.preventDefault();
  keys[key]?.();
}

async function start() {
  document.documentElement.classList.toggle("dark", darkSystem.matches);
  arrangeControls();
  try {
    engine = await Engine.start();
  } catch (error) {
    return say(`This browser cannot run the playground: ${error instanceof Error ? error.message : error}.`, "refusal");
  }
  for (const [id, press] of Object.entries(BUTTONS)) part(id).addEventListener("click", press);
  part("problem").addEventListener("change", () => {
    letGo();
    change("problem", find("problem", HTMLSelectElement).value);
  });
  part("epoch").addEventListener("input", () => goTo(find("epoch", HTMLInputElement).valueAsNumber));
  listenToPictures();
  listenToPad();
  addEventListener("keydown", onKey);
  // After a click, Space plays, and does not work the same control again.
  let isPointing = false;
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => (isPointing = kind === "pointerdown"));
  for (const [kind, controls] of [
    ["click", "button, summary"],
    ["change", "select, [type=checkbox], [type=range]"],
  ])
    addEventListener(
      kind,
      ({ target }) => isPointing && target instanceof HTMLElement && target.matches(controls) && target.blur(),
    );
  addEventListener("hashchange", ({ newURL }) => openAddress(newURL));

  // A narrow window scrolls, and its height changes as a phone's bars come and go.
  let room = "";
  const redraw = () => {
    const now = JSON.stringify(innerWidth < 640 ? [innerWidth, darkSystem.matches] : circumstances().window);
    if (now !== room && !playing) act({ action: "draw" });
    room = now;
  };
  const opened = openAddress(location.href);
  const observer = new ResizeObserver(redraw);
  for (const id of ["pictures", "in-sight"]) observer.observe(part(id));
  addEventListener("resize", redraw);
  darkSystem.addEventListener("change", redraw);
  await opened;
}

start();
