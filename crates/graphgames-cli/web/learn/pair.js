// The lesson's two trees or forests, drawn over a position. A secured edge belongs to both.

import * as board from "../core/board.js";
import { byId } from "../core/dom.js";

const ROLES = ["first-tree", "second-tree"];

/**
 * The lesson's games have no variations, so every node but the first is a move that was made.
 * @param {Game} game
 */
const moves = (game) => game.nodes.slice(1);

/** @param {Game} game */
const secured = (game) => moves(game).flatMap(({ player, number }) => (player === 0 ? [Number(number)] : []));

/**
 * @param {number[][]} pair The edges of each that were free before the reader's move.
 * @param {Game} game
 */
export function markPair(pair, game) {
  const isFree = (/** @type {number} */ id) => moves(game).every(({ number }) => number !== id);
  for (const [which, edges] of pair.entries()) {
    board.mark(
      edges.filter(isFree).map((id) => ({ kind: "edge", id })),
      ROLES[which],
    );
  }
  for (const id of secured(game)) {
    board.mark([{ kind: "edge", id }], "in-both");
    const glow = byId("board").querySelector(`.edge[data-edge="${id}"] .glow`);
    glow?.after(glow.cloneNode());
  }
}

/**
 * Entries for the legend, for what the board shows.
 * @param {string} noun
 */
export function pairKey(noun) {
  const path = (/** @type {string} */ part) => `<path class="${part}" d="M0 0h34"/>`;
  const sample = (/** @type {string} */ role, glows = 1) =>
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-12 -12 58 24" class="board"><g class="edge ${role}">${path("glow").repeat(glows)}${path("line")}</g></svg>`;
  return [
    { role: ROLES[0], sample: sample(ROLES[0]), meaning: `green ${noun}` },
    { role: ROLES[1], sample: sample(ROLES[1]), meaning: `purple ${noun}` },
    { role: "in-both", sample: sample("secured in-both", 2), meaning: `secured, in both ${noun}s` },
  ].filter(({ role }) => byId("board").querySelector(`.${role}`));
}
