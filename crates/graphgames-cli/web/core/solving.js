// Asking who wins. The winner often comes long before the value, and is shown meanwhile.

import { act } from "./api.js";
import { trust } from "./dom.js";

const FIRST_SECONDS = 1;

/**
 * @param {string} code
 * @param {string | null} overlay
 * @param {import("./api.js").Options} options
 * @param {(soFar: Analysis) => void} onWinner Called if the winner is proved and the search goes on.
 * @returns {Promise<Analysis>}
 */
export async function analyse(code, overlay, options, onWinner) {
  /** @type {Analysis} */
  const first = await act(code, { do: "analyse", overlay }, { ...options, seconds: FIRST_SECONDS });
  if (first.certainty === "proved") return first;
  // Its second line says that the time ran out.
  if (first.winner !== null) onWinner({ ...first, lines: first.lines.filter((_, place) => place !== 1) });
  return act(code, { do: "analyse", overlay }, options);
}

/**
 * Whatever an analysis says is proved, so only one that lacks the winner is unknown.
 * @param {Analysis} found
 */
export const badgeOf = ({ winner }) => trust(winner === null ? "unknown" : "proved");

/** @param {Progress} progress */
export function progressText({ seconds, positions, proofBytes }) {
  if (proofBytes) return `Solved. ${(proofBytes / 1e6).toFixed(1)} MB of the proof are written.`;
  return `${positions.toLocaleString("en")} positions searched in ${seconds.toFixed(0)} s.`;
}
