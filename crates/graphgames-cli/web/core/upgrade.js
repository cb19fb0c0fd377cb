// Works of storage version 1, in which the editor kept a graph and terminals of its own beside the game.

/**
 * What the editor held becomes the edits that lead to it.
 * @param {any} old
 * @param {boolean} isBehind Whether its code may lack some of that.
 * @returns {Revision}
 */
function revision({ code, tree, moves, game, terminals, drawing }, isBehind) {
  /** @type {Edit[]} */
  const edits = [];
  if (isBehind && drawing) {
    edits.push(drawing.original ? { do: "restore", code: drawing.original } : { do: "graph", graph: drawing.graph });
    edits.push({ do: "game", name: game });
  }
  // The code of a game that has terminals holds them already.
  if (terminals && (edits.length || game !== "shannon")) edits.push({ do: "terminals", pair: terminals });
  return { code, tree, moves, game, edits };
}

/**
 * A stored work of any version, in today's form.
 * @param {any} stored
 * @returns {Work}
 */
export function upgraded(stored) {
  if (stored.edits) return stored;
  const { terminals, drawing, isPending, undo, redo, ...rest } = stored;
  const steps = (/** @type {object[]} */ old) => old.map((step) => revision(step, true));
  return { ...rest, ...revision(stored, isPending), undo: steps(undo), redo: steps(redo) };
}
