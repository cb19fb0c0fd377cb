// The board. It is handed a picture and what may be picked on it, and knows no rules.

import { announce, attempt, byId, DOUBLE_TAP, fill, h, parseSvg, set, shape } from "./dom.js";
import { targetOf, targetsNear } from "./hits.js";
import { fitLabels } from "./labels.js";
import { keyOf, Parts } from "./parts.js";
import * as squares from "./squares.js";
import { Viewport } from "./viewport.js";

export { targetOf };

/** @typedef {Target & {name: string, isPicked?: boolean}} Choice */
/**
 * A point is of the picture, and there is none for a key.
 * @typedef {object} Handlers
 * @property {(target: Target, point?: Point) => unknown} [pick]
 * @property {(point: Point) => unknown} [empty] For a tap on nothing.
 * @property {(target: Target) => unknown} [taken] For a tap on what may not be picked.
 */

/** The taps of a double tap are within this many pixels. */
const SAME_SPOT = 12;
/** A finger may miss by this many. */
const REACH = 24;

const element = byId("board");
export const viewport = new Viewport(element);

/** @type {Map<string, Choice>} */
let choices = new Map();
/** @type {Handlers} */
let handlers = {};
/** @type {Parts | null} Only a large board has them. */
let parts = null;
/** @type {Map<string, string>} The roles that have been given since the picture came. */
const marks = new Map();
/** The key of what the mouse is over. */
let hovered = "";
/** @type {Map<string, string>} */
let names = new Map();
/** @type {Set<string>} The kinds of target that were offered last. */
let kinds = new Set();
/** @type {(Target & {at?: Point}) | null} Where the keyboard is. It stays there once that cannot be picked. */
let spot = null;
let lastTap = { key: "", x: 0, y: 0, time: -Infinity };

/** @param {Target} target */
const shapesOf = ({ kind, id }) => [...element.querySelectorAll(`[data-${kind}="${id}"]`)];

/**
 * What the picture calls a vertex.
 * @param {Target} target
 */
export const nameOf = (target) => names.get(keyOf(target)) ?? parts?.nameOf(keyOf(target)) ?? "";

/**
 * Shows a picture from the server.
 * @param {Picture} picture
 * @param {boolean} [isRedrawn] Whether it is the board before, changed.
 */
export function show(picture, isRedrawn = false) {
  const svg = picture.svg ? set(parseSvg(picture.svg), { "aria-hidden": "true" }) : null;
  fill(element, svg ?? (picture.caption && h("p", { class: "no-picture" }, `No picture: ${picture.caption}.`)));
  fill(byId("caption"), svg && picture.caption);
  showLegend(picture.legend);
  const titles = [...element.querySelectorAll("[data-vertex] > title")];
  names = new Map(titles.map((title) => [keyOf(/** @type {Target} */ (targetOf(title))), title.textContent ?? ""]));
  parts = svg && picture.parts.length ? new Parts(svg, picture.parts) : null;
  marks.clear();
  viewport.attach(svg, isRedrawn);
  decorate();
}

/** @param {Picture["legend"]} legend */
export function showLegend(legend) {
  const key = (/** @type {Picture["legend"][0]} */ { sample, meaning }) =>
    h("li", {}, set(parseSvg(sample), { "aria-hidden": "true" }), meaning);
  fill(byId("legend"), ...legend.map(key));
}

/** Empties the stage. */
export function clear(caption = "") {
  spot = null;
  show({ svg: null, parts: [], caption: "", legend: [], isMap: false });
  fill(byId("caption"), caption);
}

/**
 * Says what may be picked from now on.
 * @param {Choice[]} allowed
 * @param {Handlers} [given]
 */
export function offer(allowed, given = {}) {
  [choices, handlers] = [new Map(allowed.map((choice) => [keyOf(choice), choice])), given];
  if (allowed.length) kinds = new Set(allowed.map(({ kind }) => kind));
  squares.hold(null);
  decorate();
}

/** Makes elements of the parts of a large board that are needed now, and says whether any changed. */
function showParts() {
  if (!parts) return false;
  const picked = [...choices].filter(([, choice]) => choice.isPicked).map(([key]) => key);
  return parts.show(viewport.sides(), new Set([...picked, ...marks.keys(), hovered, spot ? keyOf(spot) : ""]));
}

function decorate() {
  if (showParts()) relabel();
  for (const group of element.querySelectorAll("[data-edge], [data-vertex]")) {
    const key = keyOf(/** @type {Target} */ (targetOf(group)));
    group.classList.toggle("open", choices.has(key));
    group.classList.toggle("picked", choices.get(key)?.isPicked ?? false);
    group.classList.toggle("hover", key === hovered && choices.has(key));
    const [role, line] = [marks.get(key), marks.has(key) && group.querySelector(".line")];
    if (role) group.classList.add(role);
    if (line && !group.querySelector(".glow"))
      group.prepend(shape("path", { class: "glow", d: line.getAttribute("d") ?? "" }));
  }
  element.classList.toggle("pointing", choices.has(hovered));
  element.classList.toggle("picking", element.querySelector(".picked") !== null);
  drawCursor();
}

/** A dashed ring, which no edge or vertex has in any state. */
function drawCursor() {
  element.querySelector(".cursor")?.remove();
  if (!spot) return;
  const all = shapesOf(spot).flatMap((group) => [...group.querySelectorAll(".line, .piece, .plate, .target")]);
  const part = all.findLast((part) => part.getBoundingClientRect().width) ?? all[0];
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
 * Gives edges or vertices a role until the next picture.
 * @param {Target[]} targets
 * @param {string} role
 */
export function mark(targets, role) {
  for (const target of targets) marks.set(keyOf(target), role);
  decorate();
  relabel();
}

/** The choice that the keyboard is on. */
export const cursor = () => (spot ? choices.get(keyOf(spot)) : undefined);

/** @returns {Point} Where that is in the picture. */
export const cursorPoint = () => spot?.at ?? [0, 0];

/**
 * Puts the keyboard on a choice.
 * @param {Choice} choice
 */
export function point(choice) {
  spot = { kind: choice.kind, id: choice.id };
  decorate();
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
  if (parts) {
    const [[left, top], scale] = [viewport.onScreen([0, 0]), viewport.scale()];
    for (const [key, [, , [x, y]]] of parts.byKey)
      if (choices.has(key)) places.set(key, [left + x * scale, top + y * scale]);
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

/**
 * @param {Target} target
 * @param {Point} [point]
 */
function pick(target, point) {
  const { pick, taken } = handlers;
  if (choices.has(keyOf(target))) attempt(() => pick?.(target, point));
  else if (taken) attempt(() => taken(target));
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
 * What lies at a point of the screen, whether or not it may be picked.
 * @param {Point} point
 * @param {number} reach
 */
export function targetAt(point, reach = 0, wanted = kinds) {
  const drawn = targetsNear(point, reach).find(({ kind }) => wanted.has(kind));
  const isMerged = parts && element.matches(".far");
  return drawn ?? (isMerged ? parts?.nearest(viewport.locate(point), REACH / viewport.scale(), wanted) : undefined);
}

/** @param {PointerEvent} event */
const aim = ({ clientX, clientY, pointerType }) =>
  targetAt([clientX, clientY], pointerType === "touch" && !handlers.empty ? REACH : 0);

viewport.onTap = (/** @type {PointerEvent} */ event, /** @type {number} */ clicks) => {
  const { clientX: x, clientY: y, timeStamp: time } = event;
  const square = kinds.has("edge") && !targetAt([x, y]) ? squares.squareAt([x, y]) : null;
  const target = square ? targetOf(square) : aim(event);
  const key = target ? keyOf(target) : "";
  const isQuick = time - lastTap.time < DOUBLE_TAP && Math.hypot(x - lastTap.x, y - lastTap.y) < SAME_SPOT;
  // A mouse counts its own clicks, by the user's setting.
  if (isQuick && (event.pointerType !== "mouse" || clicks > 1 || (lastTap.key && key !== lastTap.key))) return;
  if (!choices.size && !handlers.empty) return;
  lastTap = { key, x, y, time };
  const [chosen, point] = [square ? squares.tap(square) : target, viewport.locate([x, y])];
  if (chosen) pick(chosen, point);
  else if (!square && handlers.empty) attempt(() => handlers.empty?.(point));
};

/**
 * What a drag does unless a view says otherwise: across two squares it lays a domino, and on a zoomed board it pans.
 * @param {Point} from
 * @returns {import("./viewport.js").Drag | null}
 */
export function usualDrag(from) {
  const square = viewport.view ? null : squares.squareAt(from);
  const drag = square && squares.drag(square, pick);
  return drag ? (point, isDone) => drag(viewport.onScreen(point), isDone) : null;
}

// An edge's number and its line light up together.
for (const type of /** @type {const} */ (["pointermove", "pointerleave"])) {
  element.addEventListener(type, (event) => {
    const target = type === "pointermove" && !event.buttons ? aim(event) : undefined;
    const key = target ? keyOf(target) : "";
    if (key === hovered || event.buttons) return;
    hovered = key;
    decorate();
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
    const view = { scale: viewport.scale(), sides: viewport.sides(), isFar: element.matches(".far") };
    if (viewport.svg) fitLabels(viewport.svg, view, texts.map((text) => text.textContent).join("\n"));
  });
}
viewport.onPaint = () => {
  relabel();
  if (showParts()) decorate();
  else drawCursor();
};
new MutationObserver(relabel).observe(byId("panel"), { childList: true, subtree: true });
