// The editor's changes, with an Undo and a Redo of their own. A change is stored at once, without the server.

import { newId } from "../core/storage.js";
import * as workspace from "../core/workspace.js";

const MOST_STEPS = 200;
/** The whole history is stored at each change, so a large graph gets fewer steps. In characters of share code. */
const MOST_SIZE = 3_000_000;

/** @param {Revision[]} steps */
function trimmed(steps) {
  let size = 0;
  const last = steps.findLastIndex(({ code }) => {
    size += code.length;
    return size > MOST_SIZE;
  });
  return steps.slice(Math.min(last + 1, steps.length - 1)).slice(-MOST_STEPS);
}

/**
 * Returns how many moves were put aside, since they are of another tree.
 * @param {Revision} revision
 * @param {Pick<Work, "undo" | "redo">} history
 */
function become(revision, history) {
  const { code, tree, moves, kept } = workspace.current();
  const isSameTree = revision.tree === tree;
  if (!isSameTree && moves) workspace.shelve();
  // Within one tree, the moves that were made since the revision stay.
  const edits = [{ do: "restore", code: revision.code }, ...revision.edits];
  const withMoves = isSameTree && revision.code !== code && { code, moves, edits };
  workspace.replace({ ...revision, ...withMoves, ...history, kept: { ...kept, plans: null } });
  return isSameTree ? 0 : moves;
}

/**
 * @param {Edit} change
 * @param {boolean} keepsMoves Whether the game is the same one after it.
 */
export function edit(change, keepsMoves) {
  const before = workspace.revision();
  const game = change.do === "game" ? String(change.name) : before.game;
  const after = { ...before, game, edits: [...before.edits, change], ...(!keepsMoves && { tree: newId(), moves: 0 }) };
  return become(after, { undo: trimmed([...workspace.current().undo, before]), redo: [] });
}

export function undo() {
  const { undo, redo } = workspace.current();
  const last = undo.at(-1);
  return last ? become(last, { undo: undo.slice(0, -1), redo: [...redo, workspace.revision()] }) : 0;
}

export function redo() {
  const { undo, redo } = workspace.current();
  const next = redo.at(-1);
  return next ? become(next, { undo: [...undo, workspace.revision()], redo: redo.slice(0, -1) }) : 0;
}
