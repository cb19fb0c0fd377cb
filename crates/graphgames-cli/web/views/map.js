// Shells, kernels and layers, on the world map or on any other graph.

import { act, begin, latest, usualSeats } from "../core/api.js";
import * as board from "../core/board.js";
import { announce, attempt, button, card, field, fill, h, prose, segments } from "../core/dom.js";
import { exportCard } from "../core/export.js";
import { openButton } from "../core/files.js";
import { go, record, session } from "../core/route.js";

/** @type {Record<string, string>} */
const KINDS = {
  shell: "The n-shell is everything exactly n steps from the centre.",
  kernel: "The n-kernel is everything fewer than n steps from the centre.",
  layers: "Every shell at once, each with its distance from the centre.",
};
const LARGEST_RADIUS = 10;

/** @param {Visit} visit */
export async function map({ params, code: given, catalogue, signal, panel, keys }) {
  const ruleset = session.ruleset ?? catalogue.games[0];
  const code =
    given ?? (await begin({ game: ruleset.name, board: "risk", seats: usualSeats(ruleset) }, { signal })).code;
  const whole = (/** @type {string | undefined} */ text) => (/^\d+$/.test(text ?? "") ? Number(text) : null);
  let kind = Object.hasOwn(KINDS, params[0]) ? params[0] : "shell";
  let centre = whole(params[2]);
  const slider = h("input", { type: "range", min: 0, max: LARGEST_RADIUS, value: whole(params[1]) ?? 3 });
  const [count, about, lines] = [h("output"), h("p", { class: "quiet" }), h("div", { class: "prose", id: "shells" })];
  const report = () => (centre === null ? { kind: "plain" } : { kind, centre, radius: slider.valueAsNumber });
  const next = latest(signal);

  async function draw(isStep = false) {
    fill(count, slider.value);
    fill(about, KINDS[kind]);
    slider.disabled = kind === "layers";
    record(["map", kind, slider.value, centre ?? "-", code], isStep);
    /** @type {GraphReport} */
    const found = await act(code, { do: "report", ...report() }, { signal: next() });
    const { picture, names } = found;
    const prompt = `Click a ${picture.isMap ? "territory" : "vertex"}${centre === null ? " to make it the centre." : ""}`;
    board.show({ ...picture, caption: picture.caption || prompt });
    const pick = (/** @type {Target} */ { id }) => {
      centre = centre === id ? null : id;
      return draw(true);
    };
    board.offer(
      names.map((name, id) => ({ kind: "vertex", id, name })),
      pick,
    );
    fill(
      lines,
      ...prose(found.lines),
      centre !== null && h("p", { class: "quiet" }, "Click the centre again to clear."),
    );
    if (centre !== null) announce(`${picture.caption}. ${found.lines.join(". ")}`);
    return picture.isMap;
  }

  const isMap = await draw();
  slider.addEventListener("input", () => attempt(draw));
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
  const other = isMap
    ? button("The game's board", () => go(["map", session.code]))
    : button("The world", () => go(["map"]));
  document.body.dataset.turn = "";
  fill(
    panel,
    card("Distances", kinds, radius, about, lines),
    card(
      "Another graph",
      h(
        "div",
        { class: "row" },
        other,
        openButton(() => ruleset),
        button("Play here", () => go(["play", code])),
      ),
      isMap && h("p", { class: "quiet small" }, catalogue.mapCredit),
    ),
    exportCard(catalogue, () => ({ code, report: report() }), false),
  );
}
