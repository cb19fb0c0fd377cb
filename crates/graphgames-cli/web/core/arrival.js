// Finds the work that an address means, before its view is shown.

import { act, ask, begin, Refusal, usualSeats } from "./api.js";
import { attempt, toast } from "./dom.js";
import { summaries, tab } from "./storage.js";
import * as workspace from "./workspace.js";

/**
 * Opens the first board of the first game.
 * @param {Catalogue} catalogue
 */
export function openUsual({ games: [ruleset] }) {
  const setup = { game: ruleset.name, board: ruleset.boards[0], seats: usualSeats(ruleset) };
  return workspace.open((signal) => begin(setup, { signal }));
}

/**
 * A code that is refused is reported, and leaves the work as it was.
 * @param {string} code
 * @param {AbortSignal} visit
 * @param {Bookmark} [as]
 */
async function openCode(code, visit, as) {
  const load = (/** @type {AbortSignal} */ signal) =>
    act(code, { do: "view" }, { signal: AbortSignal.any([signal, visit]) });
  try {
    if (!workspace.hasWork() || workspace.current().code !== code) await workspace.open(load, { as });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await attempt(() => Promise.reject(error));
  }
}

/**
 * In order: the bookmark's work, the link's, the one that is open, the one given to the server, and the latest.
 * @param {{bookmark: Bookmark | null, code: string | null}} address
 * @param {Catalogue} catalogue
 * @param {AbortSignal} signal
 */
export async function arrive({ bookmark, code }, catalogue, signal) {
  const isFound = bookmark && (await workspace.resume(bookmark, code !== null, signal));
  if (code && !isFound) await openCode(code, signal, bookmark ?? undefined);
  else if (bookmark && !isFound)
    toast("The browser's storage has lost what was shown here. This is earlier work.", true);
  if (!workspace.hasWork()) {
    const given = await ask({ op: "start" }, { signal });
    if (given.code) await openCode(given.code, signal);
  }
  if (!workspace.hasWork()) {
    const all = await summaries();
    signal.throwIfAborted();
    const last = all.find((summary) => summary.tab === tab) ?? all[0];
    await (last ? workspace.takeUp(last) : openUsual(catalogue));
  }
  signal.throwIfAborted();
  const node = bookmark?.tree === workspace.current().tree ? bookmark.node : undefined;
  if (node === undefined) return;
  await workspace.change((game) =>
    signal.aborted || game.current === node || node >= game.nodes.length
      ? game
      : act(game.code, { do: "goTo", node }, { signal }),
  );
}
