// The engineer's reports: which sites are safe together, and what to build so that all are.

import { act } from "../core/api.js";
import * as board from "../core/board.js";
import { announce, card, fill, h, prose, segments, trust } from "../core/dom.js";
import { exportCard } from "../core/export.js";
import { openButton } from "../core/files.js";
import { tied } from "../core/requests.js";
import { record } from "../core/route.js";
import * as workspace from "../core/workspace.js";

/** @param {Visit} visit */
export async function network({ params, catalogue, signal, panel }) {
  const game = await workspace.game();
  signal.throwIfAborted();
  let kind = params[0] === "reinforce" ? "reinforce" : "network";
  const [lines, badge] = [h("div", { class: "prose", id: "report" }), h("span")];
  const report = tied(signal, {
    onWait() {
      fill(badge, trust("thinking"));
      fill(lines);
      board.clear();
    },
    onFail(notice) {
      fill(badge, trust("unknown"));
      fill(lines, notice);
    },
    onAnswer(/** @type {GraphReport} */ found) {
      board.show(found.picture);
      fill(badge, trust("proved"));
      fill(lines, ...prose(found.lines));
      announce(found.picture.caption);
    },
  });

  function draw() {
    record(["network", kind]);
    report.ask((signal) => act(game.code, { do: "report", kind }, { signal }));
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
    exportCard(catalogue, () => ({ report: { kind } }), false),
  );
  draw();
}
