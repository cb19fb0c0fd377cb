// The plans of searches that ran against the clock. Another search might find a worse one, so they are kept with the
// work, until the graph or the candidates change.

import { act } from "../core/api.js";
import * as workspace from "../core/workspace.js";

/** The search for one pair has a good answer early, so the user decides whether to wait for its proof. */
const FIRST_SECONDS = 3;
const MOST_KEPT = 20;

/** @typedef {NetworkReport & {seconds: number}} Found */

/**
 * The search for one pair's links.
 * @param {string} code
 * @param {{pair: unknown, noParallel: boolean}} question
 */
export function pairSearch(code, question) {
  const key = JSON.stringify([question.pair, question.noParallel]);
  /** @type {() => [string, Found][]} */
  const all = () => workspace.kept("plans") ?? [];

  /** @param {Found} found */
  function keep(found) {
    const others = all().filter(([other]) => other !== key);
    workspace.keep("plans", [[key, { ...found, picture: null }], ...others].slice(0, MOST_KEPT));
    return found;
  }

  /**
   * @param {number} seconds
   * @param {AbortSignal} signal
   * @returns {Promise<Found>}
   */
  const search = async (seconds, signal) => ({
    ...(await act(code, { do: "report", ...question, seconds }, { signal })),
    seconds,
  });

  return {
    /**
     * The best plan so far, or else that of a brief search.
     * @param {AbortSignal} signal
     * @returns {Promise<Found>}
     */
    async first(signal) {
      const [, kept] = all().find(([other]) => other === key) ?? [];
      if (kept) return { ...kept, ...(await act(code, { do: "report", kind: "plan", ...kept.plan }, { signal })) };
      const found = await search(FIRST_SECONDS, signal);
      return found.stopped ? keep(found) : found;
    },
    /**
     * Searches for ever longer, so that little is lost when it is stopped.
     * @param {Found} best
     * @param {AbortSignal} signal
     * @param {(best: Found) => void} onRound
     */
    async longer(best, signal, onRound) {
      do {
        onRound(best);
        const found = await search(3 * best.seconds, signal);
        const { seconds, longest } = found;
        best = keep(found.proved || found.cost <= best.cost ? found : { ...best, seconds, longest });
      } while (best.stopped && !best.longest);
      return best;
    },
  };
}
