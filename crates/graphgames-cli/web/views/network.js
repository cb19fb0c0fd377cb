// The engineer's reports: which sites are safe together, and what to build so that all are.

import { act, latest } from "../core/api.js";
import * as board from "../core/board.js";
import { announce, attempt, card, fill, h, prose, segments, trust } from "../core/dom.js";
import { exportCard } from "../core/export.js";
import { openButton } from "../core/files.js";
import { record, session } from "../core/route.js";

/** @param {Visit} visit */
export async function network({ params, code, catalogue, signal, panel }) {
  /** @type {Game} */
  const game = await act(code ?? session.code ?? "", { do: "view" }, { signal });
  [session.code, session.ruleset] = [game.code, game.ruleset];
  let kind = params[0] === "reinforce" ? "reinforce" : "network";
  const [lines, badge] = [h("div", { class: "prose", id: "report" }), h("span")];
  const next = latest(signal);

  async function draw() {
    record(["network", kind, game.code]);
    fill(badge, trust("thinking"));
    /** @type {GraphReport} */
    const found = await act(game.code, { do: "report", kind }, { signal: next() }).catch((error) => {
      if (error.name !== "AbortError") fill(badge, trust("unknown"));
      throw error;
    });
    board.show(found.picture);
    fill(badge, trust("proved"));
    fill(lines, ...prose(found.lines));
    announce(found.picture.caption);
  }

  const kinds = segments(
    "Report",
    [
      ["network", "Safe regions"],
      ["reinforce", "Reinforce"],
    ],
    kind,
    (value) => {
      kind = value;
      return draw();
    },
  );
  const about =
    "Two sites are safe together if they can be kept connected when each cut link lets you harden one other.";
  fill(
    panel,
    card(
      "",
      h("div", { class: "row spread" }, h("h2", {}, game.board), badge),
      h("p", { class: "quiet" }, about),
      kinds,
      lines,
    ),
    card(
      "Your own network",
      h("p", { class: "quiet" }, "Drop a GraphML, GML, CSV or other graph file anywhere on the page."),
      openButton(() => game.ruleset),
    ),
    exportCard(catalogue, () => ({ code: game.code, report: { kind } }), false),
  );
  attempt(draw);
}
