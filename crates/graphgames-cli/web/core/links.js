// Links out of the page and into it.

import { h } from "./dom.js";
import { link } from "./route.js";

/** The HTML that puts what is shown in another page. */
export async function embedding() {
  const address = new URL(await link());
  address.search = "embed";
  return h("iframe", { src: address.href, title: "A game on a graph", width: 640, height: 560 }).outerHTML;
}

/**
 * Copies text. A page that came by plain HTTP has no clipboard, and shows the text to be copied by hand.
 * @param {string} text
 * @returns {Promise<boolean>} Whether it was copied.
 */
export async function copy(text) {
  if (navigator.clipboard) await navigator.clipboard.writeText(text);
  else prompt("Copy this:", text);
  return Boolean(navigator.clipboard);
}

/** A link names the host that made it. Pasted on the page, it opens here whichever host that was. */
export function acceptPastes() {
  addEventListener("paste", (event) => {
    if (/** @type {Element} */ (event.target).matches?.("input, textarea")) return;
    const text = event.clipboardData?.getData("text").trim() ?? "";
    const [, place, code] = text.match(/^(?:[^#\s]*#([\w/.-]*\/)?)?(gg\d+_[\w-]+)$/) ?? [];
    if (code) location.hash = `${place ?? "play/"}${code}`;
  });
}
