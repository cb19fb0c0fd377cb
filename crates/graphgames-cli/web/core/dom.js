// Making elements, and telling the user things. Strings only ever become text nodes, never markup.

import { Unreachable } from "./api.js";

/** @typedef {Node | string | null | undefined | false} Child */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number | boolean | undefined>} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Parameters<typeof set>[1]} [attributes]
 * @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) => fill(set(document.createElement(tag), attributes), ...children);

/**
 * @param {string} tag
 * @param {Parameters<typeof set>[1]} attributes
 * @param {Child[]} children
 */
export const shape = (tag, attributes, ...children) =>
  fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);

/**
 * Parses a picture that the server drew. It has escaped all the text in it.
 * @param {string} markup
 */
export function parseSvg(markup) {
  const root = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  return /** @type {SVGSVGElement} */ (/** @type {unknown} */ (root));
}

/** @param {unknown} error */
export const isCancelled = (error) => error instanceof Error && error.name === "AbortError";

/**
 * Runs a task, and shows its failure unless it was cancelled. The failure of the task before it goes.
 * @param {() => unknown} task
 */
export async function attempt(task) {
  byId("toast").querySelector(".error")?.remove();
  try {
    await task();
  } catch (error) {
    if (isCancelled(error)) return;
    toast(explain(error), true, error instanceof Unreachable && button("Retry", task));
  }
}

/**
 * What stands in the place of an answer that did not come.
 * @param {unknown} error
 * @param {() => unknown} retry
 */
export const failure = (error, retry) =>
  h(
    "div",
    { class: "finding failure", role: "alert" },
    h("p", {}, explain(error)),
    error instanceof Unreachable && button("Retry", retry),
  );

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Parameters<typeof set>[1]} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => attempt(action));
  return element;
}

/** A second tap within this many milliseconds is part of the first. */
export const DOUBLE_TAP = 500;

/**
 * Makes a button act once on a double tap.
 * @param {HTMLButtonElement} element
 */
export function once(element) {
  let last = -Infinity;
  const guard = (/** @type {MouseEvent} */ event) => {
    // The keyboard's clicks have no detail.
    if (event.detail && event.timeStamp - last < DOUBLE_TAP) event.stopImmediatePropagation();
    last = event.timeStamp;
  };
  element.addEventListener("click", guard, { capture: true });
  return element;
}

/**
 * A row of buttons of which one is pressed.
 * @param {string} label
 * @param {[string, string][]} choices Each value with its text.
 * @param {string} current
 * @param {(value: string) => unknown} onChange
 */
export function segments(label, choices, current, onChange) {
  const press = (/** @type {string} */ value) => {
    for (const option of options) set(option, { "aria-pressed": String(option.value === value) });
  };
  const options = choices.map(([value, text]) => button(text, () => [press(value), onChange(value)][1], { value }));
  press(current);
  return h("div", { class: "segments", role: "group", "aria-label": label }, ...options);
}

/**
 * @param {[string, string][]} choices Each value with its text.
 * @param {string} [current]
 */
export const select = (choices, current) =>
  h("select", {}, ...choices.map(([value, text]) => h("option", { value, selected: value === current }, text)));

let fields = 0;

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.id = `field-${fields++}`;
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const card = (title, ...children) => h("div", { class: "card" }, title && h("h2", {}, title), ...children);

/**
 * Lines of explanation. The server indents those that list the parts of a proof.
 * @param {string[]} lines
 */
export const prose = (lines) =>
  lines.filter(Boolean).map((line) => h("p", { class: line.startsWith(" ") && "detail" }, line.trim()));

/**
 * Says how far an answer can be trusted.
 * @param {"proved" | "heuristic" | "unknown" | "thinking"} kind
 */
export const trust = (kind) => h("span", { class: `trust ${kind}` }, kind);

/** @param {unknown} error */
function explain(error) {
  const text = error instanceof Error ? error.message : String(error);
  return /^[a-z]+ /.test(text) && !/^e\d/.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
}

/**
 * Puts a message in a box of its own, where it stays until it is closed or replaced.
 * @param {HTMLElement} box
 * @param {string} text
 * @param {boolean} isError
 * @param {Child} [action]
 */
function message(box, text, isError, action) {
  const close = button("×", () => fill(box), { class: "icon", "aria-label": "Close the message" });
  fill(box, text && h("div", { class: isError ? "message error" : "message" }, h("p", {}, text), action, close));
}

/**
 * Tells of what has just happened. No text clears the message.
 * @param {string} text
 * @param {boolean} [isError]
 * @param {Child} [action]
 */
export const toast = (text, isError = false, action = null) => message(byId("toast"), text, isError, action);

/**
 * Tells of a state that outlasts the view.
 * @param {string} text
 */
export const warn = (text) => message(byId("warning"), text, true);

/**
 * Tells a screen reader.
 * @param {string} text
 */
export function announce(text) {
  const region = byId("announcer");
  region.append(h("p", {}, text));
  if (region.childElementCount > 4) region.firstElementChild?.remove();
}
