// A board in somebody else's page: a puzzle that can be tried again and again, with nothing that gives it away.

import { button, h } from "../core/dom.js";
import { lastTurn } from "./moves.js";

/**
 * Undo and Restart, which go back no further than the position that the board opened on.
 * @param {import("./turns.js").Turns} turns
 */
export function puzzleControls(turns) {
  const start = turns.game.current;
  /** @param {Game} game */
  const before = (game) => {
    const node = lastTurn(game);
    return node !== null && game.nodes[node].ply >= game.nodes[start].ply ? node : null;
  };
  const [undo, restart] = [() => turns.step(before), () => turns.step(() => start)];
  const buttons = [button("Undo", undo), button("Restart", restart)];
  return {
    element: h("div", { class: "row puzzle" }, ...buttons),
    /** @type {Shortcut[]} */
    keys: [
      ["u", "Undo your last move", undo],
      ["Ctrl+Z", "Undo your last move", undo],
      ["Home", "Restart", restart],
    ],
    /** @param {Game} game */
    follow(game) {
      for (const element of buttons) element.disabled = before(game) === null;
    },
  };
}
