// The editor. It holds no graph: each change is stored at once, and the server makes it to the game and draws that.

import { act, Refusal } from "../core/api.js";
import * as board from "../core/board.js";
import { announce, attempt, button, byId, card, fill, h, segments, toast } from "../core/dom.js";
import { exportCard } from "../core/export.js";
import { openButton } from "../core/files.js";
import { rulesetNamed } from "../core/games.js";
import { recentCard } from "../core/recent.js";
import { tied } from "../core/requests.js";
import { record } from "../core/route.js";
import * as workspace from "../core/workspace.js";
import { centreOf, inSight, showAt } from "../edit/drag.js";
import * as edits from "../edit/history.js";
import { outcomeCard } from "../edit/outcome.js";

/** @typedef {{game: Game, code: string, picture: Picture, edges: string[]}} Drawing `code` is the game at its start. */

/** @type {Record<string, string>} */
const TOOLS = {
  Draw: "Click an empty spot to add a vertex, or an edge to put one on it. Click two vertices to join them, even if they are joined already. Drag a vertex to move it.",
  Delete: "Click an edge or a vertex to delete it.",
  Terminals: "Click one vertex and then another to make them the terminals.",
};
const BLANK = {
  vertices: ["s", "t"],
  points: [
    [0, 0],
    [500, 0],
  ],
  drawn: [
    [0, 0],
    [500, 0],
  ],
  geometry: "plane",
  edges: [],
};
/** How far a key moves a vertex: past the middle of a square. */
const NUDGE = 44;
/** Kept between visits. */
let tool = "Draw";

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Drawing>}
 */
async function fetchDrawing(signal) {
  const game = await workspace.game();
  return { game, ...(await act(game.code, { do: "board" }, { signal })) };
}

/** @param {Visit} visit */
export async function edit({ catalogue, signal, panel, keys }) {
  const ruleset = () => rulesetNamed(catalogue, workspace.rulesetName());
  let drawing = await fetchDrawing(signal);
  if (!drawing.picture.svg) {
    board.show(drawing.picture);
    return void fill(panel, card("Edit", h("p", {}, "This graph is too large to edit here."), openButton(ruleset)));
  }
  /** @type {number | null} The vertex that a new edge will start from. */
  let chosen = null;
  /** Whether an edit has renumbered what the picture shows, which then cannot be picked. */
  let isStale = false;
  const [help, tools] = [h("p", { class: "quiet" }), h("div")];
  const [undo, redo] = [() => changed(edits.undo()), () => changed(edits.redo())];
  const [undoButton, redoButton] = [button("Undo", undo), button("Redo", redo)];
  const outcome = outcomeCard(catalogue, signal, (name) =>
    name === workspace.rulesetName() ? refresh() : make({ do: "game", name }),
  );
  const screen = tied(signal, { onWait: outcome.wait, onAnswer: show, onFail: outcome.onFail });
  const toolNames = () => Object.keys(TOOLS).slice(0, ruleset().features.includes("terminals") ? 3 : 2);

  /** @param {Drawing} found */
  function show(found) {
    const isAdded = found.game.vertices === drawing.game.vertices + 1;
    [drawing, isStale] = [found, false];
    board.show(found.picture, true);
    if (!toolNames().includes(tool)) tool = "Draw";
    if (tools.querySelectorAll("button").length !== toolNames().length)
      fill(
        tools,
        segments(
          "Tool",
          toolNames().map((name) => [name, name]),
          tool,
          takeTool,
        ),
      );
    record(["edit"]);
    offer();
    const last = vertex(found.game.vertices - 1);
    if (isAdded) board.point({ ...last, name: `Added ${last.name}` });
    outcome.solve(found.code);
  }

  /**
   * @param {number} id
   * @returns {import("../core/board.js").Choice}
   */
  const vertex = (id) => ({ kind: "vertex", id, name: board.nameOf({ kind: "vertex", id }), isPicked: id === chosen });

  function offer() {
    const vertices = Array.from({ length: drawing.game.vertices }, (_, id) => vertex(id));
    const kind = /** @type {const} */ ("edge");
    const edges = tool === "Terminals" ? [] : drawing.edges.map((name, place) => ({ kind, id: place + 1, name }));
    if (isStale) board.offer([]);
    else board.offer([...vertices, ...edges], { pick, empty: tool === "Draw" ? (at) => add({ at }) : undefined });
    fill(help, TOOLS[tool]);
    const { undo, redo } = workspace.current();
    [undoButton.disabled, redoButton.disabled] = [!undo.length, !redo.length];
  }

  function refresh() {
    record(["edit"]);
    screen.ask((signal) =>
      fetchDrawing(signal).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        // The edit has been undone.
        attempt(() => Promise.reject(error));
        return fetchDrawing(signal);
      }),
    );
  }

  /** @param {number} shelved How many moves the change put aside. */
  function changed(shelved, renumbers = true) {
    toast(shelved ? "This makes another game. The one you were playing is kept, under Earlier work." : "");
    [chosen, isStale] = [null, isStale || renumbers];
    offer();
    refresh();
  }

  /** @param {Edit} change */
  const make = (change, keepsMoves = false) =>
    changed(edits.edit(change, keepsMoves), change.do.startsWith("delete") || change.do === "graph");

  /** @param {{at: Point, on?: number, roomy?: boolean}} place */
  const add = (place) => make({ do: "add", from: chosen, ...place });

  /**
   * @param {Target} target
   * @param {Point} [at]
   */
  function pick({ kind, id }, at) {
    const terminals = drawing.game.terminalPlaces;
    if (kind === "edge")
      return tool === "Delete" ? make({ do: "deleteEdge", edge: id }) : add({ at: at ?? board.cursorPoint(), on: id });
    if (tool === "Delete") {
      if (terminals?.includes(id)) throw new Error("that is a terminal; make another vertex the terminal first");
      return make({ do: "deleteVertex", vertex: id });
    }
    if (chosen === null || chosen === id) {
      chosen = chosen === null ? id : null;
      announce(chosen === null ? "Nothing is chosen." : `From ${vertex(id).name}. Now pick the other vertex.`);
      return offer();
    }
    const pair = [chosen, id];
    make(
      tool === "Draw" ? { do: "join", ends: pair } : { do: "terminals", pair },
      tool !== "Draw" && String(pair) === String(terminals),
    );
  }

  /**
   * @param {number} vertex
   * @param {Point} point
   * @param {boolean} isDone
   */
  function move(vertex, point, isDone) {
    if (signal.aborted || isStale) return;
    const to = inSight(point);
    showAt(vertex, to);
    if (isDone) attempt(() => make({ do: "move", vertex, to }, true));
  }

  /** @param {string} name */
  function takeTool(name) {
    [tool, chosen] = [name, null];
    offer();
  }

  board.viewport.onGrab = (from) => {
    const target = byId("board").matches(".far") ? null : board.targetAt(from, 0, new Set(["vertex"]));
    return target ? (point, isDone) => move(target.id, point, isDone) : null;
  };
  const nudge = (/** @type {KeyboardEvent} */ event) => {
    const [target, way] = [board.cursor(), board.ARROWS[event.key]];
    const from = target?.kind === "vertex" && centreOf(target.id);
    if (!event.shiftKey || !way || !target || !from) return;
    event.preventDefault();
    move(target.id, [from[0] + NUDGE * way[0], from[1] + NUDGE * way[1]], true);
  };
  byId("board").addEventListener("keydown", nudge, { signal });
  const addAnywhere = () => {
    const [left, top, right, bottom] = board.viewport.sides();
    if (!isStale) add({ at: [(left + right) / 2, (top + bottom) / 2], roomy: true });
  };
  const clear = () => {
    board.clear();
    make({ do: "graph", graph: BLANK });
  };
  keys.push(
    ...Object.keys(TOOLS).map(
      (name, place) =>
        /** @type {Shortcut} */ ([
          String(place + 1),
          `The tool ${name}`,
          () => tools.querySelectorAll("button")[place]?.click(),
        ]),
    ),
    ["v", "Add a vertex; on the board, Shift and the arrows move it", addAnywhere],
    ["u", "Undo", undo],
    ["r", "Redo", redo],
    ["Ctrl+Z", "Undo", undo],
    ["Ctrl+Shift+Z", "Redo", redo],
  );
  fill(
    panel,
    card(
      "",
      tools,
      h("div", { class: "row even" }, undoButton, redoButton, button("Clear", clear), openButton(ruleset)),
    ),
    outcome.element,
    card("", help),
    exportCard(catalogue, () => ({ screen: { view: "edit" } }), { isGame: true }),
    recentCard(),
  );
  show(drawing);
}
