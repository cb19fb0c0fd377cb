// The review: each move that changed the outcome, with a way to try again. It belongs to one line of play.

import { act } from "../core/api.js";
import { button, card, fill, h, trust } from "../core/dom.js";
import { tied } from "../core/requests.js";
import * as workspace from "../core/workspace.js";

/**
 * @param {AbortSignal} signal
 * @param {(node: number) => unknown} retry Goes back to before a mistake.
 * @param {() => void} onFound
 */
export function reviewCard(signal, retry, onFound) {
  const body = h("div", { class: "prose", id: "review" });
  const element = card("Review", body);
  element.hidden = true;
  const { tree } = workspace.current();
  /** @type {KeptReview | null} It is kept with the work, so it outlasts Back and a reload. */
  let kept = workspace.kept("review")?.tree === tree ? workspace.kept("review") : null;
  /** The nodes of every mistake found in this game. A move is one whatever follows it. */
  const mistakes = new Set(kept?.mistakes);
  /** @type {number[]} The nodes whose review is shown or awaited, from the last back to the start. */
  let line = [];

  /**
   * @param {Game} game
   * @param {Review} found
   */
  function show({ nodes, seats }, found) {
    const row = (/** @type {Review["mistakes"][0]} */ { node, text }) =>
      h(
        "div",
        { class: "finding" },
        h("p", {}, text),
        !seats[nodes[node].player] && button("Retry", () => retry(node)),
      );
    element.hidden = false;
    fill(body, h("p", {}, found.summary), ...found.mistakes.map(row));
  }

  const review = tied(signal, {
    onWait: () => fill(body, trust("thinking")),
    onFail: (notice) => fill(body, notice),
    onAnswer(/** @type {[Game, Review]} */ [game, found]) {
      for (const { node } of found.mistakes) mistakes.add(node);
      kept = { tree, line, found, mistakes: [...mistakes] };
      workspace.keep("review", kept);
      show(game, found);
      onFound();
    },
  });

  /** @param {Game} game */
  function run(game) {
    line = [game.current];
    for (let node = game.nodes[game.current].parent; node !== null; node = game.nodes[node].parent) line.push(node);
    element.hidden = false;
    review.ask(async (signal) => [game, await act(game.code, { do: "review" }, { signal, seconds: 10 })]);
  }

  /**
   * The review stays while the user steps along its line, and is there on a return. A finished game gets one unasked.
   * @param {Game} game
   */
  function follow(game) {
    if (line.includes(game.current)) return;
    review.drop();
    if (kept?.line.includes(game.current)) {
      line = kept.line;
      return show(game, kept.found);
    }
    if (game.winner !== null) return run(game);
    [line, element.hidden] = [[], true];
    fill(body);
  }
  return { element, run, follow, mistakes };
}
