// The editor. Each change is stored and solved at once.

import { act } from "../core/api.js";
import * as board from "../core/board.js";
import { announce, attempt, button, byId, card, fill, h, segments, toast } from "../core/dom.js";
import { exportCard } from "../core/export.js";
import { openButton } from "../core/files.js";
import { rulesetNamed } from "../core/games.js";
import { recentCard } from "../core/recent.js";
import * as workspace from "../core/workspace.js";
import * as edits from "../edit/history.js";
import { outcomeCard } from "../edit/outcome.js";
import { Sketch } from "../edit/sketch.js";

/** @type {Record<string, string>} */
const TOOLS = {
  Draw: "Click an empty spot to add a vertex. Click two vertices to join them, even if they are joined already. Drag a vertex to move it.",
  Delete: "Click an edge or a vertex to delete it.",
  Terminals: "Click one vertex and then another to make them the terminals.",
};
/** @type {StoredGraph} */
const BLANK = {
  vertices: ["s", "t"],
  points: [
    [0, 0],
    [500, 0],
  ],
  geometry: "plane",
  edges: [],
};
/** Kept between visits. */
let tool = "Draw";

/** A copy of the work's drawing. */
const sketchOfWork = () =>
  new Sketch(structuredClone(workspace.current().drawing?.graph ?? BLANK), workspace.terminals());

/** @param {Visit} visit */
export async function edit({ catalogue, signal, panel, keys }) {
  const ruleset = () => rulesetNamed(catalogue, workspace.rulesetName());
  // An edit that the server has yet to take is shown without it.
  const game = workspace.current().isPending ? null : await workspace.game();
  signal.throwIfAborted();
  if (game && !workspace.current().drawing) {
    if (!game.picture.svg) {
      board.show(game.picture);
      return void fill(panel, card("Edit", h("p", {}, "This graph is too large to edit here."), openButton(ruleset)));
    }
    const { graph } = await act(game.code, { do: "graph" }, { signal });
    workspace.update({ drawing: { graph, original: game.code } });
  }
  let sketch = sketchOfWork();
  /** @type {number | null} */
  let chosen = null;
  const help = h("p", { class: "quiet" });
  const [undo, redo] = [() => changed(edits.undo()), () => changed(edits.redo())];
  const [undoButton, redoButton] = [button("Undo", undo), button("Redo", redo)];
  const outcome = outcomeCard(catalogue, signal, (game) => changed(edits.edit({ game }, false)), showTerminals);

  function draw() {
    const { vertices, edges } = sketch.graph;
    board.showSvg(sketch.draw(chosen), `${vertices.length} vertices, ${edges.length} edges`, true);
    const targets = sketch.targets().filter(({ kind }) => kind === "vertex" || tool === "Delete");
    board.offer(targets, pick, tool === "Draw" ? addVertex : undefined);
    fill(help, TOOLS[tool]);
    const { undo, redo } = workspace.current();
    [undoButton.disabled, redoButton.disabled] = [!undo.length, !redo.length];
  }

  function showTerminals() {
    if (String(sketch.terminals) === String(workspace.terminals())) return;
    sketch.terminals = workspace.terminals();
    draw();
  }

  /** @param {number} shelved How many moves the change put aside. */
  function changed(shelved) {
    if (shelved) toast("This makes another game. The one you were playing is kept, under Earlier work.");
    [sketch, chosen] = [sketchOfWork(), null];
    draw();
    outcome.solve();
  }

  /** @param {Pick<Sketch, "graph" | "terminals">} drawn */
  const store = ({ graph, terminals }, keepsMoves = false) =>
    changed(edits.edit({ drawing: { graph, original: null }, terminals }, keepsMoves));

  /** @param {Point} point */
  function addVertex(point) {
    const vertex = sketch.addVertex(point);
    if (chosen !== null) sketch.graph.edges.push([chosen, vertex]);
    store(sketch);
    board.point({ kind: "vertex", id: vertex, name: `Added ${sketch.name(vertex)}` });
  }

  /** @param {Target} target */
  function pick(target) {
    if (tool === "Delete") sketch.remove(target);
    else if (chosen === null || chosen === target.id) {
      chosen = chosen === null ? target.id : null;
      announce(chosen === null ? "Nothing is chosen." : `From ${sketch.name(chosen)}. Now pick the other vertex.`);
      return draw();
    } else if (tool === "Draw") sketch.graph.edges.push([chosen, target.id]);
    else {
      const terminals = [chosen, target.id];
      return changed(
        edits.edit(
          { terminals },
          !ruleset().features.includes("terminals") || String(terminals) === String(sketch.terminals),
        ),
      );
    }
    store(sketch);
  }

  function clear() {
    store({ graph: BLANK, terminals: [0, 1] });
    board.viewport.fit();
  }

  /**
   * @param {number} vertex
   * @param {Point} point
   * @param {boolean} isDone
   */
  function moveVertex(vertex, point, isDone) {
    if (signal.aborted || vertex >= sketch.graph.vertices.length) return;
    if (board.viewport.svg) sketch.move(board.viewport.svg, vertex, point);
    if (isDone) attempt(() => store(sketch, true));
  }

  board.viewport.onGrab = (element) => {
    const target = board.targetOf(element);
    return target?.kind === "vertex" ? (point, isDone) => moveVertex(target.id, point, isDone) : null;
  };
  const nudge = (/** @type {KeyboardEvent} */ event) => {
    const [target, way] = [board.cursor(), board.ARROWS[event.key]];
    if (!event.shiftKey || !way || target?.kind !== "vertex") return;
    event.preventDefault();
    const [x, y] = sketch.graph.points[target.id];
    moveVertex(target.id, [x + 30 * way[0], y + 30 * way[1]], true);
  };
  byId("board").addEventListener("keydown", nudge, { signal });
  const tools = segments(
    "Tool",
    Object.keys(TOOLS).map((name) => [name, name]),
    tool,
    (name) => {
      [tool, chosen] = [name, null];
      draw();
    },
  );
  keys.push(
    ...Object.keys(TOOLS).map(
      (name, place) =>
        /** @type {Shortcut} */ ([
          String(place + 1),
          `The tool ${name}`,
          () => tools.querySelectorAll("button")[place].click(),
        ]),
    ),
    [
      "v",
      "Add a vertex; on the board, Shift and the arrows move it",
      () => addVertex(sketch.freeSpot(board.viewport.box())),
    ],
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
    exportCard(catalogue, () => ({}), true),
    recentCard(),
  );
  draw();
  outcome.solve();
}
