// The keyboard's shortcuts and their list. A key that is pressed while a view is loading waits for it.

import { attempt, byId, fill, h } from "./dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("keys"));
/** @type {Shortcut[]} */
let general = [];
/** @type {Shortcut[] | null} Null while a view is loading. */
let particular = null;
/** @type {string[]} */
let waiting = [];

const all = () => [...(particular ?? []), ...general];

/** @param {string} key */
const find = (key) => all().find(([known]) => known === key);

/** @param {string} key */
export function press(key) {
  const shortcut = find(key);
  if (shortcut) attempt(shortcut[2]);
  else if (!particular) waiting.push(key);
}

export function showKeys() {
  const name = (/** @type {string} */ key) => key.replace("ArrowLeft", "←").replace("ArrowRight", "→");
  const rows = all().flatMap(([key, about]) => [h("dt", {}, h("kbd", {}, name(key))), h("dd", {}, about)]);
  fill(byId("key-list"), ...rows);
  dialog.showModal();
}

/**
 * Holds the keys back until the view has its own.
 * @param {boolean} isSameView Keys that were meant for another view are dropped.
 */
export function holdKeys(isSameView) {
  particular = null;
  if (!isSameView) waiting = [];
}

/** @param {Shortcut[]} keys */
export function useKeys(keys) {
  particular = keys;
  // A key may start another visit, which holds the rest back again.
  for (const key of waiting.splice(0)) press(key);
}

/** @param {Shortcut[]} keys Those of every view. */
export function listen(keys) {
  general = keys;
  byId("keys-close").addEventListener("click", () => dialog.close());
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") /** @type {HTMLElement} */ (document.activeElement)?.blur();
    const isChord = event.ctrlKey || event.metaKey;
    // A list takes letters and arrows, and text has an Undo of its own.
    const takers = isChord ? "input[type=text], textarea" : "input:not([type=checkbox]), select, textarea";
    if (event.defaultPrevented || event.altKey || target.matches?.(takers)) return;
    const key = isChord ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${event.key.toUpperCase()}` : event.key;
    if (find(key)) event.preventDefault();
    press(key);
  });
}
