// Finding and making elements. Text only ever goes into text nodes and properties.
"use strict";

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page lacks ${id}`);
  return found;
}

/** @param {string} id */
const part = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} id @param {string} text */
function write(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/** @type {WeakMap<HTMLElement, string>} */
const builtFor = new WeakMap();

/**
 * Builds an element's children only when `shape` has changed, and keeps the keyboard's focus.
 * @param {HTMLElement} element
 * @param {unknown} shape
 * @param {() => (Node | string)[]} build
 */
function rebuild(element, shape, build) {
  const key = JSON.stringify(shape);
  if (builtFor.get(element) === key) return;
  builtFor.set(element, key);
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...build());
  if (focused) (document.getElementById(focused.id) ?? element.querySelector("button"))?.focus();
}

/**
 * Shows a value, unless the user is typing another.
 * @param {HTMLInputElement} input
 * @param {string} value
 */
function fill(input, value) {
  if (document.activeElement !== input || input.value === input.defaultValue) input.value = value;
  input.defaultValue = value;
}

/** @param {HTMLSelectElement} select @param {string[]} words @param {string} value */
function offer(select, words, value) {
  const all = words.includes(value) ? words : [value, ...words];
  rebuild(select, all, () => all.map((word) => new Option(word || "automatic", word)));
  select.value = value;
}
