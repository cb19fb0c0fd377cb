// The engineer's reports: which sites are safe together, and what to build so that all of them are, or two.

import { act } from "../core/api.js";
import * as board from "../core/board.js";
import { announce, button, card, fill, h, prose, segments, toast, trust } from "../core/dom.js";
import { exportCard } from "../core/export.js";
import { openButton } from "../core/files.js";
import { tied } from "../core/requests.js";
import { record } from "../core/route.js";
import { tableSection } from "../core/tables.js";
import * as workspace from "../core/workspace.js";
import { csvFile, download } from "../files/transfer.js";
import { optionsCard } from "../network/options.js";
import { sitePicker } from "../network/sites.js";

/** @type {[string, string][]} */
const KINDS = [
  ["network", "Safe regions"],
  ["reinforce", "Reinforce"],
  ["pair", "Two sites"],
];
const ABOUT =
  "Links are cut one by one, and after each cut you may harden one link for good. Two sites are safe if you can always keep them connected. Click two to see how they stand.";
/** The search for one pair has a good answer early, so the user decides whether to wait for its proof. */
const FIRST_SECONDS = 3;

/** @param {Visit} visit */
export async function network({ params, catalogue, signal, panel }) {
  const game = await workspace.game();
  signal.throwIfAborted();
  let kind = KINDS.find(([name]) => name === params[0])?.[0] ?? "network";
  const sites = sitePicker(game, params.slice(1, 3), signal, () => {
    // On a phone the outcome needs the top of the panel, and the room of an old message.
    toast("");
    panel.scrollTop = 0;
    change("pair");
  });
  const options = optionsCard(game, params[3] === "no-parallel", signal, () => change(kind));
  const [badge, tabs, lines] = [h("span"), h("div"), h("div", { class: "prose", id: "report" })];
  const intro = card(
    "",
    h("p", { class: "quiet" }, ABOUT),
    h(
      "div",
      { class: "row" },
      openButton(() => game.ruleset),
      h("span", { class: "quiet small" }, "or drop one on the page"),
    ),
  );
  const [lists, exports] = [card(""), h("div")];
  /** @type {NetworkReport | undefined} The regions stand in for any picture that is not ready. */
  let regions;

  const isPlan = () => kind === "reinforce" || (kind === "pair" && sites.pair() !== null);
  const question = () =>
    isPlan()
      ? { kind: "reinforce", pair: kind === "pair" ? sites.pair() : null, ...options.values() }
      : { kind: "network" };

  /**
   * @param {NetworkReport} found
   * @param {string} caption
   */
  function draw({ picture, names }, caption) {
    board.show({ ...picture, caption: picture.svg ? caption : picture.caption });
    sites.offer(names, kind === "pair");
  }

  async function savePairs() {
    const { text } = await act(game.code, { do: "export", what: "pairs" }, { signal });
    download(game.board, "-pairs.csv", csvFile(text));
  }

  /** @param {NetworkReport} found */
  function show(found) {
    if (!found.plan) regions = found;
    if (kind === "pair" && !found.plan) {
      draw(found, sites.prompt());
      fill(badge);
      fill(lines, h("p", {}, `${sites.prompt()}, on the picture or by name.`));
    } else {
      draw(found, found.picture.caption);
      fill(badge, trust(found.proved ? "proved" : "heuristic"));
      fill(lines, ...prose(found.lines), found.stopped && button("Search longer", () => ask()));
      const pairs = !found.plan && h("div", { class: "listing" }, button("Download every pair as CSV", savePairs));
      fill(lists, ...found.tables.map((table) => tableSection(table, game.board)), pairs);
      lists.hidden = !lists.childElementCount;
    }
    sites.name(found.pairNames);
    options.show(found);
    const shown = () => ({ report: { kind: "network" }, plan: found.plan });
    fill(exports, exportCard(catalogue, shown, false, Boolean(found.plan?.links.length)));
    announce(lines.textContent ?? "");
  }

  function clear() {
    for (const part of [badge, lines, lists, exports]) fill(part);
    lists.hidden = true;
    options.show();
  }

  const report = tied(signal, {
    onWait() {
      clear();
      fill(badge, trust("thinking"));
      if (regions) draw(regions, "Choosing the links…");
      else board.clear("Analysing the network…");
    },
    onAnswer: show,
    onFail(notice) {
      fill(badge, trust("unknown"));
      fill(lines, notice);
      if (regions) draw(regions, regions.picture.caption);
      else board.clear("No report");
    },
  });

  /** @param {number} [seconds] For the search, if less than the server allows. */
  function ask(seconds) {
    report.ask((signal) => act(game.code, { do: "report", ...question(), seconds }, { signal }));
  }

  /** @param {string} wanted */
  function change(wanted) {
    if (wanted !== kind || !tabs.firstChild) fill(tabs, segments("Report", KINDS, wanted, choose));
    choose(wanted);
  }

  /** @param {string} wanted */
  function choose(wanted) {
    kind = wanted;
    record(["network", kind, ...sites.params(), options.values().noParallel ? "no-parallel" : "-"]);
    [sites.element.hidden, options.element.hidden, intro.hidden] = [
      kind !== "pair",
      kind === "network",
      kind !== "network",
    ];
    if (isPlan() || !regions) return ask(kind === "pair" && isPlan() ? FIRST_SECONDS : undefined);
    report.drop();
    clear();
    show(regions);
  }

  fill(
    panel,
    card("", h("div", { class: "row spread" }, h("h2", {}, game.board), badge), tabs, sites.element, lines),
    intro,
    options.element,
    lists,
    exports,
  );
  change(kind);
}
