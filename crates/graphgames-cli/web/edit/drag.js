// A vertex on its way under the pointer. The server draws the board anew once it is let go.

import * as board from "../core/board.js";
import { byId, set } from "../core/dom.js";

/** A vertex stays this many pixels inside the board. */
const MARGIN = 22;

/** @type {WeakMap<Element, Point>} Where the vertices that have been moved are shown. */
const moved = new WeakMap();

/** @param {number} vertex */
const targetOf = (vertex) => byId("board").querySelector(`.vertex[data-vertex="${vertex}"] .target`);

/**
 * @param {Element} target
 * @returns {Point}
 */
const asDrawn = (target) => [Number(target.getAttribute("cx")), Number(target.getAttribute("cy"))];

/**
 * Where a vertex is shown, in the picture.
 * @param {number} vertex
 */
export function centreOf(vertex) {
  const target = targetOf(vertex);
  return target && (moved.get(target) ?? asDrawn(target));
}

/**
 * The nearest point that is in sight.
 * @param {Point} point
 */
export function inSight(point) {
  const [sides, margin] = [board.viewport.sides(), MARGIN / board.viewport.scale()];
  const within = point.map((value, axis) => Math.min(Math.max(value, sides[axis] + margin), sides[axis + 2] - margin));
  return /** @type {Point} */ (within);
}

/**
 * Shows a vertex at a point, with straight edges.
 * @param {number} vertex
 * @param {Point} point
 */
export function showAt(vertex, [x, y]) {
  const target = targetOf(vertex);
  if (!target) return;
  moved.set(target, [x, y]);
  const shift = `translate(${x - asDrawn(target)[0]} ${y - asDrawn(target)[1]})`;
  target.parentElement?.setAttribute("transform", shift);
  for (const edge of byId("board").querySelectorAll(`[data-ends~="${vertex}"]`)) {
    const other = edge
      .getAttribute("data-ends")
      ?.split(" ")
      .map(Number)
      .find((end) => end !== vertex);
    const end = other === undefined ? null : centreOf(other);
    if (other === undefined) set(edge, { transform: shift });
    else if (edge.matches(".badge")) set(edge, { display: "none" });
    else if (end) for (const path of edge.children) set(path, { d: `M${x} ${y}L${end.join(" ")}` });
  }
}
