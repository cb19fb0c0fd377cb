// The editor's changes, with an Undo and a Redo of their own. A change is stored at once, without the server.

import { newId } from "../core/storage.js";
import * as workspace from "../core/workspace.js";

const MOST_STEPS = 200;
/** The whole history is stored at each change, so a large graph gets fewer steps. In vertices and edges. */
const MOST_SIZE = 300_000;

/** @returns {Revision} */
function present() {
  const { code, tree, moves, game, terminals, drawing } = workspace.current();
  return { code, tree, moves, game, terminals, drawing };
}

/** @param {Revision[]} steps */
function trimmed(steps) {
  let size = 0;
  const last = steps.findLastIndex(({ drawing }) => {
    size += (drawing?.graph.vertices.length ?? 0) + (drawing?.graph.edges.length ?? 0);
    return size > MOST_SIZE;
  });
  return steps.slice(last + 1).slice(-MOST_STEPS);
}

/**
 * Returns how many moves were put aside, since they are of another tree.
 * @param {Revision} revision
 * @param {Pick<Work, "undo" | "redo">} history
 */
function become(revision, history) {
  const { code, tree, moves } = present();
  const isSameTree = revision.tree === tree;
  if (!isSameTree && moves) workspace.shelve();
  // Within one tree, the moves that were made since the revision stay.
  workspace.replace({ ...revision, ...(isSameTree && { code, moves }), ...history, isPending: true });
  return isSameTree ? 0 : moves;
}

/**
 * @param {Partial<Revision>} changes
 * @param {boolean} keepsMoves Whether the game is the same one after them.
 */
export function edit(changes, keepsMoves) {
  const revision = { ...present(), ...changes, ...(!keepsMoves && { tree: newId(), moves: 0 }) };
  return become(revision, { undo: trimmed([...workspace.current().undo, present()]), redo: [] });
}

export function undo() {
  const { undo, redo } = workspace.current();
  const last = undo.at(-1);
  return last ? become(last, { undo: undo.slice(0, -1), redo: [...redo, present()] }) : 0;
}

export function redo() {
  const { undo, redo } = workspace.current();
  const next = redo.at(-1);
  return next ? become(next, { undo: [...undo, present()], redo: redo.slice(0, -1) }) : 0;
}
