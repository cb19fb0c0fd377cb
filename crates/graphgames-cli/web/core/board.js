// The board. It is handed a picture and what may be picked on it, and knows no rules.

import { announce, attempt, byId, fill, h, parseSvg, set, shape } from "./dom.js";
import { Viewport } from "./viewport.js";

/** @typedef {Target & {name: string, isPicked?: boolean}} Choice */
/** @typedef {(target: Target) => unknown} OnPick */
/** @typedef {(point: Point) => unknown} OnEmpty */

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
/** The key of the choice that the keyboard is on. */
let cursorKey = "";

/** @param {Target} target */
const keyOf = ({ kind, id }) => `${kind}${id}`;

/** @param {Target} target */
const shapesOf = ({ kind, id }) => [...element.querySelectorAll(`[data-${kind}="${id}"]`)];

/**
 * @param {Element | null} hit
 * @returns {Target | null}
 */
export function targetOf(hit) {
  const data = /** @type {SVGElement | null | undefined} */ (hit?.closest("[data-edge], [data-vertex]"))?.dataset;
  if (!data) return null;
  return data.edge ? { kind: "edge", id: Number(data.edge) } : { kind: "vertex", id: Number(data.vertex) };
}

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

/**
 * @param {SVGSVGElement | null} svg
 * @param {string} caption
 */
export function showSvg(svg, caption) {
  fill(element, svg && set(svg, { "aria-hidden": "true" }));
  fill(byId("caption"), caption);
  fill(byId("legend"));
  const titles = [...element.querySelectorAll("[data-vertex] > title")];
  names = new Map(titles.map((title) => [keyOf(/** @type {Target} */ (targetOf(title))), title.textContent ?? ""]));
  viewport.attach(svg);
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
  decorate();
}

function decorate() {
  for (const group of element.querySelectorAll("[data-edge], [data-vertex]")) {
    const key = keyOf(/** @type {Target} */ (targetOf(group)));
    group.classList.toggle("open", choices.has(key));
    group.classList.toggle("picked", choices.get(key)?.isPicked ?? false);
    group.classList.toggle("cursor", key === cursorKey && choices.has(key));
  }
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
}

/** The choice that the keyboard is on. */
export const cursor = () => choices.get(cursorKey);

/**
 * Puts the keyboard on a choice.
 * @param {Choice} choice
 */
export function point(choice) {
  cursorKey = keyOf(choice);
  decorate();
  announce(choice.isPicked ? `${choice.name}, picked` : choice.name);
}

/**
 * The middle of each choice on the screen.
 * @returns {Map<string, Point>}
 */
function places() {
  const found = new Map();
  for (const part of element.querySelectorAll(".open > :is(.line, .piece, .target)")) {
    const { x, y, width, height } = part.getBoundingClientRect();
    found.set(keyOf(/** @type {Target} */ (targetOf(part))), [x + width / 2, y + height / 2]);
  }
  return found;
}

/**
 * Moves the keyboard to the nearest choice in a direction.
 * @param {Point} direction
 */
function step([dx, dy]) {
  const all = places();
  const { x, y, width, height } = element.getBoundingClientRect();
  const from = all.get(cursorKey);
  const cost = (/** @type {Point} */ [left, top]) => {
    if (!from) return Math.hypot(left - x - width / 2, top - y - height / 2);
    const along = (left - from[0]) * dx + (top - from[1]) * dy;
    return along > 0.5 ? along + 2 * Math.abs((left - from[0]) * dy - (top - from[1]) * dx) : Infinity;
  };
  const [key, place] = [...all].sort((a, b) => cost(a[1]) - cost(b[1]) || 0)[0] ?? [];
  if (!key || !place || cost(place) === Infinity) return;
  point(/** @type {Choice} */ (choices.get(key)));
  viewport.reveal(place);
}

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

element.addEventListener("keydown", (event) => {
  const [choice, list] = [cursor(), [...choices.values()]];
  if (event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in ARROWS) step(ARROWS[event.key]);
  // Going in order reaches whatever the arrows cannot.
  else if (event.key === "n" && list.length)
    point(list[(list.indexOf(/** @type {Choice} */ (choice)) + 1) % list.length]);
  else if ((event.key === "Enter" || event.key === " ") && choice) attempt(() => onPick?.(choice));
  else return;
  event.preventDefault();
  event.stopPropagation();
});

viewport.onTap = (/** @type {PointerEvent} */ { clientX, clientY, pointerType }) => {
  // A finger may miss a little.
  const rings = pointerType === "touch" && !onEmpty ? [0, 8, 16, 24] : [0];
  for (const radius of rings) {
    for (let turn = 0; turn < (radius ? 8 : 1); turn++) {
      const [x, y] = [
        clientX + radius * Math.cos((turn * Math.PI) / 4),
        clientY + radius * Math.sin((turn * Math.PI) / 4),
      ];
      const target = targetOf(document.elementFromPoint(x, y));
      if (target && choices.has(keyOf(target))) return void attempt(() => onPick?.(target));
    }
  }
  attempt(() => onEmpty?.(viewport.locate([clientX, clientY])));
};

// An edge's number and its line light up together.
for (const type of ["pointerover", "pointerout"]) {
  element.addEventListener(type, (event) => {
    const target = targetOf(/** @type {Element} */ (event.target));
    for (const group of target ? shapesOf(target) : []) group.classList.toggle("hover", type === "pointerover");
  });
}
