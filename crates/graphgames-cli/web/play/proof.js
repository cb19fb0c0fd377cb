// The certificate that the computer plays from, in the game that was begun against it. It lasts until a reload.

import { ask } from "../core/api.js";
import * as workspace from "../core/workspace.js";

/** @type {{file: Upload, id: string, tree: string} | null} */
let held = null;

/** Whether the work is still the game against the proof. */
export const isAgainstProof = () => held?.id === workspace.current().id && held.tree === workspace.current().tree;

/**
 * Makes a game against a certificate the work.
 * @param {Upload} file
 */
export async function challenge(file) {
  await workspace.open((signal) => ask({ op: "challenge", file }, { signal }));
  const { id, tree } = workspace.current();
  held = { file, id, tree };
}

/**
 * The game after the proof's move.
 * @param {string} code
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export const proofReply = (code, signal) => ask({ op: "challenge", file: held?.file, code }, { signal });
