// Opening the user's files, by a button or by dropping them on the page.

import { checkCertificate, isCertificate } from "../files/certificate.js";
import { notes, readAsking } from "../files/dialog.js";
import { fileButton, upload } from "../files/transfer.js";
import { ask, begin, usualSeats } from "./api.js";
import { attempt, button, h, toast } from "./dom.js";
import { rulesetNamed } from "./games.js";
import { current, go } from "./route.js";
import { grouped } from "./tables.js";
import * as workspace from "./workspace.js";

/** The files opened since the page was loaded, by the stamp that is kept with their graphs. */
const opened = /** @type {Map<string, File>} */ (new Map());

/** @param {File} file */
const stampOf = ({ name, size, lastModified }) => [name, size, lastModified].join("/");

/** @param {{ vertices: number, edges: number }} game */
const sizeOf = ({ vertices, edges }) =>
  `${grouped(vertices)} ${vertices === 1 ? "vertex" : "vertices"} and ${grouped(edges)} ${edges === 1 ? "edge" : "edges"}`;

/**
 * Opens a graph or a saved game, and stays in the same view. A certificate is checked instead.
 * @param {File} file
 * @param {Ruleset} ruleset
 * @param {Record<string, string>} [earlier] Choices to start the dialog from. Without them only an ambiguous file gets it.
 */
async function open(file, ruleset, earlier) {
  let [isGame, choices] = [false, earlier ?? {}];
  // What was chosen on a graph goes by the ids of its vertices, so it outlasts another reading.
  const same = earlier && { kept: { candidates: workspace.kept("candidates") }, places: workspace.current().places };
  const game = await workspace.open(async (signal) => {
    if (await isCertificate(file)) {
      checkCertificate(file);
      throw new DOMException("a certificate is not opened", "AbortError");
    }
    const content = await upload(file);
    isGame = /"format"\s*:\s*"graphgames-game"|^\s*\(\s*;/.test(await file.slice(0, 200).text());
    if (isGame) return ask({ op: "open", saved: await file.text() }, { signal });
    const read = (/** @type {Upload} */ file) =>
      begin({ game: ruleset.name, file, seats: usualSeats(ruleset) }, { signal });
    const [game, chosen] = await readAsking({ ...content, choices: earlier }, read, signal, { game: ruleset.name });
    choices = chosen.choices ?? {};
    return game;
  }, same);
  if (!isGame) {
    opened.set(stampOf(file), file);
    workspace.keep("file", { name: file.name, stamp: stampOf(file), choices, summary: game.summary });
  }
  const { view } = current();
  go([isGame || view === "learn" ? "play" : view]);
  const count = game.notices?.length ?? 0;
  const noted = count ? ` See the ${count === 1 ? "note" : `${count} notes`} under “How the file was read”.` : "";
  toast(`${file.name}: ${game.summary ?? sizeOf(game)}.${noted}`);
}

/** @param {() => Ruleset} ruleset The game to play on it. */
export const openButton = (ruleset) => fileButton("Open a file…", (file) => open(file, ruleset()));

/**
 * The notes on the file that the graph came from, if it came from one, and the way to read it otherwise.
 * @param {Catalogue} catalogue
 */
export function fileCard(catalogue) {
  const { name, stamp, summary, choices = {} } = workspace.kept("file") ?? {};
  if (!name) return null;
  const chosen = catalogue.reading.filter(({ flag }) => choices[flag]);
  const told = [
    ...chosen.map(({ flag, label }) => `you chose “${label}: ${choices[flag]}”`),
    ...(workspace.kept("notices") ?? []),
  ];
  const file = opened.get(stamp);
  const reread = (/** @type {File} */ file) => open(file, rulesetNamed(catalogue, workspace.rulesetName()), choices);
  // A browser cannot read a file again after a reload until it is chosen again.
  const again = file
    ? button("Read it another way…", () => reread(file))
    : fileButton("Choose it again to read it another way…", reread);
  return h(
    "details",
    { class: "card", id: "file-notes", open: told.length > 0 },
    h("summary", {}, "How the file was read"),
    h("p", {}, summary ? `${name} has ${summary}.` : `${name}:`),
    notes(told),
    h("div", { class: "row" }, again),
  );
}

/** @type {(file: File, openIt: () => Promise<void>) => unknown} */
const justOpen = (_, openIt) => openIt();
let onDrop = justOpen;

/**
 * Lets a view decide what a dropped file is for, until the signal ends.
 * @param {typeof justOpen} decide
 * @param {AbortSignal} signal
 */
export function claimDrops(decide, signal) {
  onDrop = decide;
  signal.addEventListener("abort", () => {
    onDrop = justOpen;
  });
}

/** @param {() => Ruleset} ruleset The game to play on a dropped graph. */
export function acceptDrops(ruleset) {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (file) attempt(() => onDrop(file, () => open(file, ruleset())));
  });
}
