// Shells, kernels and layers, on the world map or on any other graph.

import { act, begin, usualSeats } from "../core/api.js";
import * as board from "../core/board.js";
import { announce, button, card, field, fill, h, segments } from "../core/dom.js";
import { exportCard } from "../core/export.js";
import { openButton } from "../core/files.js";
import { rulesetNamed } from "../core/games.js";
import { tied } from "../core/requests.js";
import { go, record } from "../core/route.js";
import { tableSection } from "../core/tables.js";
import { verticesOf } from "../core/vertices.js";
import * as workspace from "../core/workspace.js";

/** @type {Record<string, string>} */
const KINDS = {
  shell: "The n-shell is everything exactly n steps from the centre.",
  kernel: "The n-kernel is everything fewer than n steps from the centre.",
  layers: "Every shell at once, each with its distance from the centre.",
};
/** The slider goes further once a centre has more shells. */
const USUAL_RADIUS = 10;

/**
 * The parameters are the kind, n, the centre, and `world` or `board`. The world map leaves the work alone, and is shown
 * at first unless the work is on a graph of the user's own.
 * @param {Visit} visit
 */
export async function map({ params, catalogue, signal, panel, keys }) {
  const ruleset = rulesetNamed(catalogue, workspace.rulesetName());
  const work = await workspace.game();
  const isWorld = params.length ? params[3] === "world" : ruleset.boards.includes(work.board);
  const world = { game: ruleset.name, board: "risk", seats: usualSeats(ruleset) };
  const game = isWorld ? await begin(world, { signal }) : work;
  const [{ code }, vertices] = [game, await verticesOf(game, signal)];
  const whole = (/** @type {string | undefined} */ text) => (/^\d+$/.test(text ?? "") ? Number(text) : null);
  let kind = Object.hasOwn(KINDS, params[0]) ? params[0] : "shell";
  let centre = vertices.placeOf(params[2]);
  const complaint = h("div");
  const typed = vertices.field("Centre", complaint, (place) => {
    centre = place;
    return draw(true);
  });
  typed.show(centre);
  const value = Math.min(whole(params[1]) ?? 3, Math.max(USUAL_RADIUS, game.vertices));
  const slider = h("input", { type: "range", min: 0, max: Math.max(USUAL_RADIUS, value), value });
  const [count, about, lines] = [h("output"), h("p", { class: "quiet" }), h("div", { class: "prose", id: "shells" })];
  const report = () => (centre === null ? { kind: "plain" } : { kind, centre, radius: slider.valueAsNumber });
  const shells = tied(signal, {
    onWait: () => fill(lines),
    onFail(notice) {
      board.clear();
      fill(lines, notice);
    },
    onAnswer(/** @type {GraphReport} */ found) {
      const { picture } = found;
      const prompt = `Click a ${picture.isMap ? "territory" : "vertex"}${centre === null ? " to make it the centre." : ""}`;
      board.show({ ...picture, caption: picture.caption || prompt });
      const pick = (/** @type {Target} */ { id }) => {
        centre = centre === id ? null : id;
        typed.show(centre);
        return draw(true);
      };
      board.offer(vertices.choices([]), { pick });
      fill(
        lines,
        ...found.tables.map((table) => tableSection(table, game.board)),
        centre !== null && picture.svg && h("p", { class: "quiet" }, "Click the centre again to clear."),
      );
      slider.max = String(Math.max(USUAL_RADIUS, slider.valueAsNumber, found.shells ?? 0));
      if (centre !== null) announce(picture.caption);
    },
  });

  function draw(isStep = false) {
    fill(count, slider.value);
    fill(about, KINDS[kind]);
    slider.disabled = kind === "layers";
    record(["map", kind, slider.value, vertices.param(centre), isWorld ? "world" : "board"], {
      isStep,
      isOwnBoard: isWorld,
    });
    return shells.ask((signal) => act(code, { do: "report", ...report() }, { signal }));
  }

  await draw();
  signal.throwIfAborted();
  slider.addEventListener("input", () => draw());
  const widen = (/** @type {number} */ step) => () => {
    slider.valueAsNumber += step;
    return draw();
  };
  keys.push(["]", "A larger n", widen(1)], ["[", "A smaller n", widen(-1)]);
  const kinds = segments(
    "View",
    [
      ["shell", "Shell"],
      ["kernel", "Kernel"],
      ["layers", "All layers"],
    ],
    kind,
    (value) => {
      kind = value;
      return draw();
    },
  );
  const radius = field("n", slider);
  radius.append(count);
  const other = button(isWorld ? "The game's board" : "The world", () =>
    go(["map", kind, slider.value, "-", isWorld ? "board" : "world"]),
  );
  const playHere = async () => {
    if (isWorld) await workspace.open(async () => game);
    go(["play"]);
  };
  fill(
    panel,
    card(
      "",
      h("h2", {}, `Distances on ${isWorld ? "the world map" : game.board}`),
      kinds,
      radius,
      field("Centre", typed.input),
      complaint,
      lines,
      about,
      vertices.list,
    ),
    card(
      "Another graph",
      h(
        "div",
        { class: "row" },
        other,
        openButton(() => ruleset),
        button("Play here", playHere),
      ),
      game.picture.isMap && h("p", { class: "quiet small" }, catalogue.mapCredit),
    ),
    exportCard(catalogue, () => ({ game: isWorld ? game : undefined, screen: { view: "report", report: report() } })),
  );
}
