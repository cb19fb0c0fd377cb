// The board. It is handed a picture and what may be picked on it, and knows no rules.

import { announce, attempt, byId, fill, h, parseSvg, set, shape } from "./dom.js";
import { targetOf, targetsNear } from "./hits.js";
import { fitLabels } from "./labels.js";
import { Viewport } from "./viewport.js";

export { targetOf };

/** @typedef {Target & {name: string, isPicked?: boolean}} Choice */
/** @typedef {(target: Target) => unknown} OnPick */
/** @typedef {(point: Point) => unknown} OnEmpty */

/** A second tap within this many pixels and milliseconds is aimed at what the first one picked. */
const DOUBLE_TAP = { pixels: 12, time: 600 };

const element = byId("board");
export const viewport = new Viewport(element);

/** @type {Map<string, Choice>} */
let choices = new Map();
/** @type {OnPick | undefined} */
let onPick;
/** @type {OnEmpty | undefined} */
let onEmpty;
/** @type {Map<string, string>} */
let names = new Map();
/** @type {Set<string>} The kinds of target that were offered last. */
let kinds = new Set();
/** @type {(Target & {at?: Point}) | null} Where the keyboard is. It stays there once that cannot be picked. */
let spot = null;
/** The last tap that picked something. */
let lastTap = { key: "", x: 0, y: 0, time: -Infinity };

/** @param {Target} target */
const keyOf = ({ kind, id }) => `${kind}${id}`;

/** @param {Target} target */
const shapesOf = ({ kind, id }) => [...element.querySelectorAll(`[data-${kind}="${id}"]`)];

/**
 * What the picture calls a vertex.
 * @param {Target} target
 */
export const nameOf = (target) => names.get(keyOf(target)) ?? "";

/**
 * Shows a picture from the server.
 * @param {Picture} picture
 */
export function show({ svg, caption, legend }) {
  showSvg(svg ? parseSvg(svg) : null, svg ? caption : "");
  if (!svg) fill(element, h("p", { class: "no-picture" }, `No picture: ${caption}.`));
  const key = (/** @type {Picture["legend"][0]} */ { sample, meaning }) =>
    h("li", {}, set(parseSvg(sample), { "aria-hidden": "true" }), meaning);
  fill(byId("legend"), ...legend.map(key));
}

/** Empties the stage. */
export function clear(caption = "") {
  spot = null;
  showSvg(null, caption);
}

/**
 * @param {SVGSVGElement | null} svg
 * @param {string} caption
 * @param {boolean} [isRedrawn] Whether it is the board before, changed.
 */
export function showSvg(svg, caption, isRedrawn = false) {
  fill(element, svg && set(svg, { "aria-hidden": "true" }));
  fill(byId("caption"), caption);
  fill(byId("legend"));
  const titles = [...element.querySelectorAll("[data-vertex] > title")];
  names = new Map(titles.map((title) => [keyOf(/** @type {Target} */ (targetOf(title))), title.textContent ?? ""]));
  viewport.attach(svg, isRedrawn);
  decorate();
}

/**
 * Says what may be picked from now on.
 * @param {Choice[]} allowed
 * @param {OnPick} [pick]
 * @param {OnEmpty} [empty] Called for a tap on nothing.
 */
export function offer(allowed, pick, empty) {
  [choices, onPick, onEmpty] = [new Map(allowed.map((choice) => [keyOf(choice), choice])), pick, empty];
  if (allowed.length) kinds = new Set(allowed.map(({ kind }) => kind));
  decorate();
}

function decorate() {
  for (const group of element.querySelectorAll("[data-edge], [data-vertex]")) {
    const key = keyOf(/** @type {Target} */ (targetOf(group)));
    group.classList.toggle("open", choices.has(key));
    group.classList.toggle("picked", choices.get(key)?.isPicked ?? false);
  }
  drawCursor();
}

/** A dashed ring, which no edge or vertex has in any state. */
function drawCursor() {
  element.querySelector(".cursor")?.remove();
  if (!spot) return;
  const parts = shapesOf(spot).flatMap((group) => [...group.querySelectorAll(".line, .piece, .plate, .target")]);
  const part = parts.findLast((part) => part.getBoundingClientRect().width) ?? parts[0];
  if (part) spot.at = viewport.locate(middleOf(part));
  if (!spot.at) return;
  const [cx, cy] = spot.at;
  const r = Math.max(24, 19 / viewport.scale());
  viewport.svg?.append(shape("circle", { class: "cursor", cx, cy, r, "data-on": keyOf(spot) }));
}

/**
 * @param {Element} part
 * @returns {Point}
 */
function middleOf(part) {
  const { x, y, width, height } = part.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/**
 * Gives an edge or vertex a role until the next picture.
 * @param {Target} target
 * @param {string} role
 */
export function mark(target, role) {
  for (const group of shapesOf(target)) {
    group.classList.add(role);
    const line = group.querySelector(".line");
    if (line && !group.querySelector(".glow"))
      group.prepend(shape("path", { class: "glow", d: line.getAttribute("d") ?? "" }));
  }
  relabel();
}

/** The choice that the keyboard is on. */
export const cursor = () => (spot ? choices.get(keyOf(spot)) : undefined);

/**
 * Puts the keyboard on a choice.
 * @param {Choice} choice
 */
export function point(choice) {
  spot = { kind: choice.kind, id: choice.id };
  drawCursor();
  announce(choice.isPicked ? `${choice.name}, picked` : choice.name);
}

/**
 * Moves the keyboard to the nearest choice in a direction.
 * @param {Point} direction
 */
function step([dx, dy]) {
  /** @type {Map<string, Point>} */
  const places = new Map();
  for (const part of element.querySelectorAll(".open > :is(.line, .piece, .target)")) {
    places.set(keyOf(/** @type {Target} */ (targetOf(part))), middleOf(part));
  }
  const [here, ring] = [spot && keyOf(spot), element.querySelector(".cursor")];
  const line = spot && shapesOf(spot)[0]?.querySelector(".line");
  const from = places.get(here ?? "") ?? (line ? middleOf(line) : spot?.at && ring && viewport.onScreen(spot.at));
  const [x, y] = middleOf(element);
  const cost = (/** @type {Point} */ [left, top]) => {
    if (!from) return Math.hypot(left - x, top - y);
    const along = (left - from[0]) * dx + (top - from[1]) * dy;
    return along > 0.5 ? along + 2 * Math.abs((left - from[0]) * dy - (top - from[1]) * dx) : Infinity;
  };
  const [key, place] = [...places].sort((a, b) => cost(a[1]) - cost(b[1]) || 0)[0] ?? [];
  if (!key || !place || cost(place) === Infinity) return;
  point(/** @type {Choice} */ (choices.get(key)));
  viewport.reveal(place);
}

/** Moves the keyboard to the next choice in order, which reaches whatever the arrows cannot. */
function stepInOrder() {
  const [list, choice] = [[...choices.values()], cursor()];
  const after = list.find(({ kind, id }) => kind === spot?.kind && id > spot.id);
  const next = (choice ? list[list.indexOf(choice) + 1] : after) ?? list[0];
  if (next) point(next);
}

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Target} target */
function pick(target) {
  const action = onPick;
  attempt(() => action?.(target));
}

element.addEventListener("keydown", (event) => {
  const choice = cursor();
  if (event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in ARROWS) step(ARROWS[event.key]);
  else if (event.key === "n") stepInOrder();
  else if ((event.key === "Enter" || event.key === " ") && choice) pick(choice);
  else return;
  event.preventDefault();
  event.stopPropagation();
});

/**
 * What a pointer is aimed at, whether or not it may be picked.
 * @param {PointerEvent} event
 */
function aim({ clientX, clientY, pointerType }) {
  // A finger may miss a little.
  const reach = pointerType === "touch" && !onEmpty ? 24 : 0;
  return targetsNear([clientX, clientY], reach).find(({ kind }) => kinds.has(kind));
}

viewport.onTap = (/** @type {PointerEvent} */ event) => {
  const { clientX: x, clientY: y, timeStamp: time } = event;
  const target = aim(event);
  if (!target) return void attempt(() => onEmpty?.(viewport.locate([x, y])));
  const key = keyOf(target);
  const isDouble =
    time - lastTap.time < DOUBLE_TAP.time && Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP.pixels;
  if (!choices.has(key) || (isDouble && key !== lastTap.key)) return;
  lastTap = { key, x, y, time };
  pick(target);
};

// An edge's number and its line light up together.
for (const type of /** @type {const} */ (["pointermove", "pointerleave"])) {
  element.addEventListener(type, (event) => {
    if (event.buttons) return;
    const target = type === "pointermove" ? aim(event) : undefined;
    const groups = target && choices.has(keyOf(target)) ? shapesOf(target) : [];
    for (const group of element.querySelectorAll(".hover")) group.classList.toggle("hover", groups.includes(group));
    for (const group of groups) group.classList.add("hover");
  });
}

let isRelabelling = false;

/** Fits the labels once, after whatever else this task changes. */
function relabel() {
  if (isRelabelling) return;
  isRelabelling = true;
  queueMicrotask(() => {
    isRelabelling = false;
    const texts = [byId("caption"), ...byId("panel").querySelectorAll("p, li, td, #remark")];
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const sides = [...viewport.locate([left, top]), ...viewport.locate([right, bottom])];
    const view = { scale: viewport.scale(), sides, isFar: element.matches(".far") };
    if (viewport.svg) fitLabels(viewport.svg, view, texts.map((text) => text.textContent).join("\n"));
  });
}
viewport.onPaint = () => {
  relabel();
  drawCursor();
};
new MutationObserver(relabel).observe(byId("panel"), { childList: true, subtree: true });
