// The review: each move that changed the outcome, with a way to try again. It belongs to one line of play.

import { act } from "../core/api.js";
import { button, card, fill, h, trust } from "../core/dom.js";
import { tied } from "../core/requests.js";

/**
 * @param {AbortSignal} signal
 * @param {(node: number) => unknown} retry Goes back to before a mistake.
 * @param {() => void} onFound
 */
export function reviewCard(signal, retry, onFound) {
  const body = h("div", { class: "prose", id: "review" });
  const element = card("Review", body);
  element.hidden = true;
  /** @type {Set<number>} The nodes of every mistake found in this game. A move is one whatever follows it. */
  const mistakes = new Set();
  /** @type {number[]} The nodes that were reviewed, from the last back to the start. */
  let line = [];

  const review = tied(signal, {
    onWait: () => fill(body, trust("thinking")),
    onFail: (notice) => fill(body, notice),
    onAnswer(/** @type {Review} */ found) {
      for (const { node } of found.mistakes) mistakes.add(node);
      const row = (/** @type {Review["mistakes"][0]} */ { node, text }) =>
        h(
          "div",
          { class: "finding" },
          h("p", {}, text),
          button("Retry", () => retry(node)),
        );
      fill(body, h("p", {}, found.summary), ...found.mistakes.map(row));
      onFound();
    },
  });

  /** @param {Game} game */
  function run({ code, nodes, current }) {
    line = [current];
    for (let node = nodes[current].parent; node !== null; node = nodes[node].parent) line.push(node);
    element.hidden = false;
    review.ask((signal) => act(code, { do: "review" }, { signal, seconds: 10 }));
  }

  /**
   * The review stays while the user steps along its line. A finished game gets one unasked.
   * @param {Game} game
   */
  function follow(game) {
    if (line.includes(game.current)) return;
    if (game.winner !== null) return run(game);
    review.drop();
    [line, element.hidden] = [[], true];
    fill(body);
  }
  return { element, run, follow, mistakes };
}
