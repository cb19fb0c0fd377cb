// The engineer's reports: which sites are safe together, and what to build so that all of them are, or some.

import { act, ask, Refusal } from "../core/api.js";
import * as board from "../core/board.js";
import { announce, button, card, fill, h, prose, segments, toast, trust } from "../core/dom.js";
import { exportCard } from "../core/export.js";
import { claimDrops, openButton } from "../core/files.js";
import { tied } from "../core/requests.js";
import { go, record } from "../core/route.js";
import { tableSection } from "../core/tables.js";
import { verticesOf } from "../core/vertices.js";
import * as workspace from "../core/workspace.js";
import { csvFile, download } from "../files/transfer.js";
import { corePicker } from "../network/core.js";
import { optionsCard } from "../network/options.js";
import { pairSearch } from "../network/plans.js";
import { scenarioPicker } from "../network/scenario.js";
import { sitePicker } from "../network/sites.js";

/** @type {[string, string][]} */
const KINDS = [
  ["network", "Safe regions"],
  ["reinforce", "Reinforce"],
  ["pair", "Two sites"],
  ["core", "Core"],
  ["if", "What if"],
];
const ABOUT =
  "Links are cut one by one, and after each cut you may harden one link for good. Two sites are safe if you can always keep them connected. Click two to see how they stand.";
/** The files that could be a list of candidates as well as a network. */
const TABLE = /\.(csv|tsv|txt|xlsx)$/i;

/**
 * @param {NetworkReport["plan"]} plan
 * @param {object} [changes]
 * @returns {Shown["screen"]}
 */
const screenOf = (plan, changes) => ({
  view: "report",
  report: plan ? { kind: "plan", ...plan } : { kind: "network", ...changes },
});

/** @param {Visit} visit */
export async function network({ params, catalogue, signal, panel }) {
  const game = await workspace.game();
  const vertices = await verticesOf(game, signal);
  let kind = KINDS.find(([name]) => name === params[0])?.[0] ?? "network";
  const sites = sitePicker(vertices, params.slice(1, 3), () => {
    // On a phone the outcome needs the top of the panel, and the room of an old message.
    toast("");
    panel.scrollTop = 0;
    change("pair");
  });
  const core = corePicker(vertices, params[5], () => choose("core"));
  const links = await act(game.code, { do: "edges" }, { signal });
  const scenario = scenarioPicker(vertices, links, params.slice(6), () => choose("if"));
  const options = optionsCard(game, params.slice(3), signal, () => change(kind));
  const [badge, tabs, lines] = [h("span"), h("div"), h("div", { class: "prose", id: "report" })];
  const about = h("p", { class: "quiet" }, ABOUT);
  const dropping = h("span", { class: "quiet small" }, "or drop one on the page");
  const intro = card(
    "",
    about,
    h(
      "div",
      { class: "row" },
      openButton(() => game.ruleset),
      dropping,
    ),
  );
  const [lists, exports] = [card(""), h("div")];
  /** @type {NetworkReport | undefined} The regions stand in for any picture that is not ready. */
  let regions;

  const picker = () => ({ pair: sites, core })[kind];
  const changes = () => (kind === "if" ? scenario.changes() : {});
  const isPlan = () => kind === "reinforce" || Boolean(picker()?.pair());
  const question = () => ({ kind: "reinforce", pair: picker()?.pair() ?? null, ...options.values() });

  /**
   * @param {NetworkReport} found
   * @param {string} caption
   */
  function draw({ picture }, caption) {
    board.show({ ...picture, caption: picture.svg ? caption : picture.caption });
    if (kind === "core") core.offer();
    else if (kind === "if") scenario.offer();
    else sites.offer(kind === "pair");
  }

  /** Starts the game between the two sites in which other sites, and not links, are lost and hardened. */
  async function playOnSites() {
    const edits = [
      { do: "game", name: "vertex-shannon" },
      { do: "terminals", pair: sites.pair() },
    ];
    await workspace.open((signal) => ask({ op: "edit", code: game.code, edits }, { signal }), { isSameGraph: true });
    go(["play"]);
  }

  async function savePairs() {
    const { text } = await act(game.code, { do: "export", what: "pairs", screen: screenOf(null) }, { signal });
    download(game.board, "-pairs.csv", csvFile(text));
  }

  /**
   * @param {NetworkReport} found
   * @param {boolean} isSearching Whether a longer search is under way.
   */
  function show(found, isSearching = false) {
    if (!found.plan && kind !== "if") regions = found;
    const prompt = !found.plan && picker()?.prompt();
    if (prompt) {
      draw(found, prompt);
      fill(badge);
      fill(lines, h("p", {}, `${prompt}, on the picture or by name.`));
    } else {
      draw(found, found.picture.caption);
      fill(badge, trust(found.proved ? "proved" : "heuristic"));
      const stop = () => [longer.drop(), show(found)];
      const search = isSearching
        ? h("div", { class: "row" }, button("Stop", stop), trust("thinking"))
        : found.stopped && button("Search longer", () => searchLonger(found));
      const onSites = kind === "pair" && h("div", { class: "row" }, button("Play with failing sites", playOnSites));
      fill(lines, found.plan && options.warning(), ...prose(found.lines), onSites, search);
      const pairs =
        kind === "network" && h("div", { class: "listing" }, button("Download every pair as CSV", savePairs));
      fill(lists, ...found.tables.map((table) => tableSection(table, game.board)), pairs);
      lists.hidden = !lists.childElementCount;
    }
    options.show(found);
    const how = { isPlan: Boolean(found.plan?.links.length), makeLink: options.link };
    fill(
      exports,
      exportCard(catalogue, () => ({ screen: screenOf(found.plan, changes()) }), how),
    );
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
      if (regions) draw(regions, isPlan() ? "Choosing the links…" : "Analysing the network…");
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

  const longer = tied(signal, { onAnswer: show, onFail: (notice) => lines.lastChild?.replaceWith(notice) });

  /** @param {any} found */
  const searchLonger = (found) =>
    longer.ask((signal) => pairSearch(game.code, question()).longer(found, signal, (best) => show(best, true)));

  /** @param {AbortSignal} signal */
  function fetchReport(signal) {
    if (picker() && isPlan()) return pairSearch(game.code, question()).first(signal);
    return act(game.code, { do: "report", ...(isPlan() ? question() : { kind: "network", ...changes() }) }, { signal });
  }

  claimDrops(async (file, openIt) => {
    if (kind === "network" || kind === "if" || !TABLE.test(file.name)) return openIt();
    const instead = button("Open it as the network", openIt);
    try {
      await options.take(file, false);
      toast(`${file.name} is taken for the candidate links.`, false, instead);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const mend =
        error.reply.ambiguous && button("Read it another way…", () => options.take(file).then(() => toast("")));
      toast(
        `This is no list of candidates for this network: ${error.message}`,
        true,
        h("div", { class: "row" }, instead, mend),
      );
    }
  }, signal);

  /** @param {string} wanted */
  function change(wanted) {
    if (wanted !== kind || !tabs.firstChild) fill(tabs, segments("Report", KINDS, wanted, choose));
    choose(wanted);
  }

  /** @param {string} wanted */
  function choose(wanted) {
    kind = wanted;
    const words = ["network", kind, ...sites.params(), ...options.params(), core.param(), ...scenario.params()];
    record(words.slice(0, words.findLastIndex(Boolean) + 1).map((word) => word ?? "-"));
    [sites.element.hidden, options.element.hidden] = [kind !== "pair", kind === "network" || kind === "if"];
    [core.element.hidden, scenario.element.hidden] = [kind !== "core", kind !== "if"];
    about.hidden = dropping.hidden = kind !== "network";
    longer.drop();
    if (isPlan() || kind === "if" || !regions) return report.ask(fetchReport);
    report.drop();
    clear();
    show(regions);
  }

  fill(
    panel,
    card(
      "",
      h("div", { class: "row spread" }, h("h2", {}, game.board), badge),
      tabs,
      sites.element,
      core.element,
      scenario.element,
      vertices.list,
      lines,
    ),
    intro,
    options.element,
    lists,
    exports,
  );
  change(kind);
}
