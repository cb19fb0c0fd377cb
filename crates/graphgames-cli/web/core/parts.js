// A large board. Its picture is a few merged paths, and only the shapes that are in sight become elements.

import { fill, parseSvg, shape } from "./dom.js";

/** More shapes than this take a noticeable pause to lay out. */
const MOST_IN_SIGHT = 2000;
const MOST_STANDING_OUT = 100;
/** A shape reaches about this far from its place. */
const MARGIN = 90;

/** @param {Target} target */
export const keyOf = ({ kind, id }) => `${kind}${id}`;

export class Parts {
  #layer = shape("g", {});
  /** @type {Part[]} */
  #shown = [];

  /**
   * @param {SVGSVGElement} svg
   * @param {Part[]} parts
   */
  constructor(svg, parts) {
    this.parts = parts;
    this.byKey = new Map(parts.map((part) => [part[0] + part[1], part]));
    svg.append(this.#layer);
  }

  /**
   * Shows every shape within the sides if there are few enough, and otherwise those that matter. Says if any changed.
   * @param {number[]} sides
   * @param {Set<string>} pinned The keys of shapes that must be there.
   */
  show([left, top, right, bottom], pinned) {
    const isInSight = (/** @type {Part} */ [, , [x, y]]) =>
      x > left - MARGIN && x < right + MARGIN && y > top - MARGIN && y < bottom + MARGIN;
    let chosen = this.parts.filter(isInSight);
    if (chosen.length > MOST_IN_SIGHT) chosen = chosen.filter((part) => part[3]).slice(0, MOST_STANDING_OUT);
    const set = new Set(chosen);
    const wanted = this.parts.filter((part) => set.has(part) || (pinned.size && pinned.has(part[0] + part[1])));
    if (wanted.length === this.#shown.length && wanted.every((part, place) => part === this.#shown[place]))
      return false;
    this.#shown = wanted;
    const markup = wanted.map((part) => part[4]).join("");
    fill(this.#layer, ...parseSvg(`<svg xmlns="http://www.w3.org/2000/svg">${markup}</svg>`).children);
    return true;
  }

  /** @param {string} key */
  nameOf(key) {
    const name = this.byKey.get(key)?.[4].match(/<title>(.*?)<\/title>/)?.[1];
    return name?.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
  }

  /**
   * The nearest target of one of these kinds, if it is within reach.
   * @param {Point} point
   * @param {number} reach
   * @param {Set<string>} kinds
   */
  nearest([x, y], reach, kinds) {
    let [best, least] = [/** @type {Target | undefined} */ (undefined), reach ** 2];
    for (const [kind, id, at] of this.parts) {
      const square = (at[0] - x) ** 2 + (at[1] - y) ** 2;
      if (square < least && kinds.has(kind)) [best, least] = [{ kind, id }, square];
    }
    return best;
  }
}
