// Links out of the page and into it.

import { linkTo } from "./route.js";

/**
 * The HTML that puts a game in another page. The attributes serve where a course page strips the style.
 * @param {string} code
 */
export function embedding(code) {
  const address = new URL(linkTo(["play", code]));
  address.search = "embed";
  const style = "max-width: 640px; height: auto; aspect-ratio: 8 / 7; min-height: min(420px, 90vh); max-height: 90vh";
  const source = address.href.replaceAll("&", "&amp;");
  return `<iframe src="${source}" title="A game on a graph" width="100%" height="560" style="${style}; border: 0"></iframe>`;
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
    const [, place, code] = text.match(/^(?:[^#\s]*#([^#\s]*\/)?)?(gg\d+_[\w-]+)$/) ?? [];
    if (code) location.hash = `${place ?? "play/"}${code}`;
  });
}
