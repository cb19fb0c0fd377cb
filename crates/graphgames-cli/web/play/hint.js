// The hint, which belongs to one position.

import { act } from "../core/api.js";
import * as board from "../core/board.js";
import { announce, fill, trust } from "../core/dom.js";
import { tied } from "../core/requests.js";
import { THINKING } from "./turns.js";

/**
 * @param {HTMLElement} remark Where it is written.
 * @param {Target["kind"]} kind
 * @param {AbortSignal} signal
 * @param {() => void} onFound
 */
export function hints(remark, kind, signal, onFound) {
  /** @type {number[]} */
  let suggested = [];
  /** Marks the hint on the picture, which a new one needs again. */
  const mark = () =>
    board.mark(
      suggested.map((id) => ({ kind, id })),
      "suggested",
    );
  const hint = tied(signal, {
    onWait: () => fill(remark, trust("thinking")),
    onFail: (notice) => fill(remark, notice),
    onAnswer(/** @type {{number: MoveNumber, name: string, reason: string, proved: boolean}} */ found) {
      const said = `Hint: ${found.name}, because ${found.reason}.`;
      fill(remark, trust(found.proved ? "proved" : "heuristic"), said);
      announce(said);
      suggested = [found.number].flat();
      onFound();
      mark();
    },
  });
  return {
    mark,
    /** @param {Game} game */
    ask: ({ code }) => hint.ask((signal) => act(code, { do: "hint" }, { signal, seconds: THINKING })),
    drop() {
      suggested = [];
      hint.drop();
    },
  };
}
