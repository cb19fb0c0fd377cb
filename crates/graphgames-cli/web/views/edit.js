// The editor. Each change is solved at once, and is a step that Back undoes.

import { act, begin, latest, usualSeats } from "../core/api.js";
import * as board from "../core/board.js";
import { announce, attempt, button, card, fill, h, prose, segments, toast, trust } from "../core/dom.js";
import { exportCard } from "../core/export.js";
import { openButton } from "../core/files.js";
import { gameChooser } from "../core/games.js";
import { go, record, session } from "../core/route.js";
import { Sketch } from "./sketch.js";

/** @type {Record<string, string>} */
const TOOLS = {
  Draw: "Click an empty spot to add a vertex. Click two vertices to join them, even if they are joined already. Drag a vertex to move it.",
  Delete: "Click an edge or a vertex to delete it.",
  Terminals: "Click one vertex and then another to make them the terminals.",
};
/** Kept between visits, since Back starts a new one. */
let tool = "Draw";

/** @param {Visit} visit */
export async function edit({ code, catalogue, signal, panel, keys }) {
  /** @type {Game} */
  let game = await act(code ?? session.code ?? "", { do: "view" }, { signal });
  const chooser = gameChooser(catalogue, game.ruleset);
  let wanted = game.ruleset;
  const ruleset = () => wanted;
  record(["edit", game.code]);
  if (!game.picture.svg) {
    board.show(game.picture);
    return void fill(panel, card("Edit", h("p", {}, "This graph is too large to edit here."), openButton(ruleset)));
  }
  const { graph, terminals } = await act(game.code, { do: "graph" }, { signal });
  let sketch = new Sketch(graph, terminals);
  const next = latest(signal);
  const [outcome, badge, help] = [h("div", { class: "prose", id: "outcome" }), h("span"), h("p", { class: "quiet" })];
  /** @type {number | null} */
  let chosen = null;

  function draw() {
    const { vertices, edges } = sketch.graph;
    board.showSvg(sketch.draw(chosen), `${vertices.length} vertices, ${edges.length} edges`);
    const targets = sketch.targets().filter(({ kind }) => kind === "vertex" || tool === "Delete");
    board.offer(targets, pick, tool === "Draw" ? addVertex : undefined);
    fill(help, TOOLS[tool]);
  }

  /** @param {object | null} source The changed graph, or null to solve the game as it is. */
  async function solve(source) {
    const signal = next();
    fill(badge, trust("thinking"));
    const seats = ruleset().name === game.game ? game.seats : usualSeats(ruleset());
    if (source) game = await begin({ game: ruleset().name, seats, ...source }, { signal });
    [session.code, session.ruleset] = [game.code, game.ruleset];
    record(["edit", game.code], true);
    if (ruleset().terminals && !sketch.terminals) {
      sketch.terminals = (await act(game.code, { do: "graph" }, { signal })).terminals;
      draw();
    }
    // The editor shows the bare graph, whatever has been played on it.
    const start = await act(game.code, { do: "goTo", node: 0 }, { signal });
    /** @type {Analysis} */
    const found = await act(start.code, { do: "analyse" }, { signal, seconds: 10 });
    fill(badge, trust(found.certainty));
    fill(outcome, ...prose(found.lines.slice(0, 2).filter((line) => !line.startsWith("Why"))));
    announce(found.lines[0]);
  }

  function changed() {
    chosen = null;
    draw();
    return solve({ graph: sketch.graph, terminals: sketch.terminals });
  }

  /** @param {Point} point */
  function addVertex(point) {
    const vertex = sketch.addVertex(point);
    if (chosen !== null) sketch.graph.edges.push([chosen, vertex]);
    const solved = changed();
    board.point({ kind: "vertex", id: vertex, name: `Added ${sketch.name(vertex)}` });
    return solved;
  }

  /** @param {Target} target */
  function pick(target) {
    if (tool === "Delete") sketch.remove(target);
    else if (chosen === null || chosen === target.id) {
      chosen = chosen === null ? target.id : null;
      announce(chosen === null ? "Nothing is chosen." : `From ${sketch.name(chosen)}. Now pick the other vertex.`);
      return draw();
    } else if (tool === "Draw") sketch.graph.edges.push([chosen, target.id]);
    else sketch.terminals = [chosen, target.id];
    return changed();
  }

  function clear() {
    sketch = new Sketch(
      {
        vertices: ["s", "t"],
        points: [
          [0, 0],
          [500, 0],
        ],
        geometry: "plane",
        edges: [],
      },
      [0, 1],
    );
    return changed();
  }

  /**
   * @param {number} vertex
   * @param {Point} point
   * @param {boolean} isDone
   */
  function moveVertex(vertex, point, isDone) {
    if (board.viewport.svg) sketch.move(board.viewport.svg, vertex, point);
    if (isDone) attempt(changed);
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
  document.getElementById("board")?.addEventListener("keydown", nudge, { signal });
  const addAtFreeSpot = () => {
    const { x, y, width, height } = board.viewport.box();
    /** @type {Point[]} */
    const spots = Array.from({ length: 63 }, (_, n) => [
      x + (width * (1 + (n % 9))) / 10,
      y + (height * (1 + Math.floor(n / 9))) / 8,
    ]);
    const room = (/** @type {Point} */ [u, v]) =>
      Math.min(120, ...sketch.graph.points.map(([a, b]) => Math.hypot(a - u, b - v)));
    return addVertex(spots.sort((a, b) => room(b) - room(a))[0]);
  };
  const tools = segments(
    "Tool",
    Object.keys(TOOLS).map((name) => [name, name]),
    tool,
    (name) => {
      [tool, chosen] = [name, null];
      draw();
    },
  );
  async function changeGame() {
    wanted = chooser.ruleset();
    try {
      await solve({ code: game.code, terminals: sketch.terminals });
      toast("");
    } catch (error) {
      // A game that is refused must not keep later edits out of the address.
      if (error instanceof Error && error.name !== "AbortError") {
        wanted = game.ruleset;
        attempt(() => solve(null));
      }
      throw error;
    }
  }
  for (const control of [chooser.names, chooser.code]) control.addEventListener("change", () => attempt(changeGame));
  keys.push(
    ...Object.keys(TOOLS).map(
      (name, place) =>
        /** @type {Shortcut} */ ([
          String(place + 1),
          `The tool ${name}`,
          () => tools.querySelectorAll("button")[place].click(),
        ]),
    ),
    ["v", "Add a vertex; on the board, Shift and the arrows move it", addAtFreeSpot],
    ["u", "Undo", () => history.back()],
  );
  fill(
    panel,
    card(
      "Edit",
      tools,
      help,
      h(
        "div",
        { class: "row" },
        button("Undo", () => history.back()),
        button("Clear", clear),
        openButton(ruleset),
      ),
    ),
    card(
      "",
      h("div", { class: "row spread" }, h("h2", {}, "Outcome"), badge),
      ...chooser.fields,
      outcome,
      button("Play on this graph", () => go(["play", game.code]), { class: "primary" }),
    ),
    exportCard(catalogue, () => ({ code: game.code }), true),
  );
  document.body.dataset.turn = "";
  draw();
  attempt(() => solve(null));
}
