// Laying a domino by its two squares: a tap on each, or a drag from one to the other.

import { byId } from "./dom.js";
import { targetOf } from "./hits.js";

/** @type {Element | null} The square that was tapped first. */
let held = null;

/** @param {Point} point */
export const squareAt = (point) =>
  document.elementsFromPoint(...point).find((hit) => hit.matches(".tile"))?.parentElement;

/** @param {Element[]} squares The dominoes that may be laid on all of these. */
function dominoesOn(...squares) {
  const free = /** @type {SVGElement[]} */ ([...byId("board").querySelectorAll(".domino.open")]);
  const places = squares.map((square) => String(targetOf(square)?.id));
  return free.filter(({ dataset }) => places.every((place) => dataset.ends?.split(" ").includes(place)));
}

/** @param {Element | null} square */
export function hold(square) {
  held?.classList.remove("held");
  held = square;
  held?.classList.add("held");
}

/**
 * Returns the domino that a tap on a square completes, or the square if none fits on it.
 * @param {Element} square
 */
export function tap(square) {
  const fitting = dominoesOn(square);
  const laid = held && held !== square ? dominoesOn(held, square)[0] : undefined;
  const domino = laid ?? (fitting.length === 1 ? fitting[0] : undefined);
  hold(domino || held === square || !fitting.length ? null : square);
  return fitting.length ? targetOf(domino ?? null) : targetOf(square);
}

/**
 * Follows a drag from a square, if a domino fits on it. The drag's points are of the screen.
 * @param {Element} from
 * @param {(domino: Target) => void} lay
 * @returns {import("./viewport.js").Drag | null}
 */
export function drag(from, lay) {
  /** @type {Element | undefined} */
  let domino;
  if (!dominoesOn(from).length) return null;
  return (point, isDone) => {
    const to = squareAt(point);
    domino?.classList.remove("hover");
    // A quick drag may overshoot.
    domino = to === from ? undefined : ((to && dominoesOn(from, to)[0]) ?? domino);
    domino?.classList.toggle("hover", !isDone);
    hold(isDone ? null : from);
    if (isDone && domino) lay(/** @type {Target} */ (targetOf(domino)));
  };
}
