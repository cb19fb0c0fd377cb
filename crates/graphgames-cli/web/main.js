// Starts the page: the tabs, the theme, the keys, and the view that the address names.

import { ask, Unreachable } from "./core/api.js";
import { arrive, openUsual } from "./core/arrival.js";
import * as board from "./core/board.js";
import { attempt, button, byId, card, failure, fill, h, isCancelled, set, toast, trust } from "./core/dom.js";
import { acceptDrops, fileCard } from "./core/files.js";
import { isEmbedded, isSite } from "./core/form.js";
import { rulesetNamed } from "./core/games.js";
import { holdKeys, listen, press, showKeys, useKeys } from "./core/keys.js";
import { acceptPastes } from "./core/links.js";
import { recentCard } from "./core/recent.js";
import { latest } from "./core/requests.js";
import { current, go, record } from "./core/route.js";
import { connect } from "./core/storage.js";
import * as workspace from "./core/workspace.js";
import { keepOffline, privacyNote } from "./site/start.js";
import { edit } from "./views/edit.js";
import { learn } from "./views/learn.js";
import { map } from "./views/map.js";
import { network } from "./views/network.js";
import { play } from "./views/play.js";

/** @type {Record<string, (visit: Visit) => Promise<void>>} */
const VIEWS = { play, learn, edit, map, network };

const panel = byId("panel");
const nextVisit = latest();
const connected = connect();
/** @type {Catalogue | undefined} */
let catalogue;
/** The view and the work that are on the screen. */
let shown = { view: "", id: "" };

async function visit() {
  const address = current();
  const view = Object.hasOwn(VIEWS, address.view) ? address.view : "play";
  const signal = nextVisit();
  /** @type {Shortcut[]} */
  const keys = [];
  leave(view, view === shown.view && address.bookmark?.id === shown.id);
  try {
    catalogue ??= await start(signal);
    await arrive(address, catalogue, signal);
    signal.throwIfAborted();
    shown.id = workspace.current().id;
    const { params, bookmark } = address;
    record([view, ...params], { node: bookmark?.node, isOwnBoard: view === "learn" });
    await VIEWS[view]({ params, catalogue, signal, panel, keys });
    if (!signal.aborted && view !== "learn") panel.append(fileCard(catalogue) ?? "");
  } catch (error) {
    // Another opening has cancelled this visit's. It will start its own, unless it fails.
    if (!signal.aborted) showFailure(isCancelled(error) ? new Unreachable("another graph is being opened") : error);
  }
  if (signal.aborted) return;
  if (isSite) panel.append(privacyNote());
  [panel.inert, panel.scrollTop] = [false, 0];
  set(panel, { "aria-busy": false });
  useKeys(keys);
}

/**
 * Takes down what the last visit showed.
 * @param {string} view The next.
 * @param {boolean} isStep Whether it shows the same work in the same view, which may then stay up meanwhile.
 */
function leave(view, isStep) {
  for (const tab of byId("tabs").children) set(tab, { "aria-current": tab.id === `tab-${view}` && "page" });
  document.body.dataset.view = view;
  document.body.dataset.turn = "";
  holdKeys(view === shown.view);
  toast("");
  board.viewport.onGrab = board.usualDrag;
  board.offer([]);
  panel.inert = true;
  set(panel, { "aria-busy": true });
  if (isStep) return;
  shown = { view, id: "" };
  board.clear();
  fill(panel, h("p", { class: "loading" }, trust("thinking")));
}

/**
 * The work is untouched, and there is always a way on.
 * @param {unknown} error
 */
function showFailure(error) {
  shown.id = "";
  board.clear();
  const afresh = async () => {
    if (catalogue) await openUsual(catalogue);
    go(["play"]);
  };
  fill(
    panel,
    card("This cannot be shown", failure(error, visit), h("p", {}, "Your work is kept."), button("New game", afresh)),
    recentCard(),
  );
}

/** @param {AbortSignal} signal */
async function start(signal) {
  await connected;
  /** @type {Catalogue} */
  const found = await ask({ op: "catalogue" }, { signal });
  if (isSite) keepOffline();
  if (isEmbedded) return found;
  acceptPastes();
  acceptDrops(() => (workspace.hasWork() ? rulesetNamed(found, workspace.rulesetName()) : found.games[0]));
  return found;
}

/**
 * Returns the theme that is stored. Without storage, a choice lasts as long as the page.
 * @param {string} [choice]
 */
function storedTheme(choice) {
  try {
    if (choice) localStorage.setItem("theme", choice);
    return localStorage.getItem("theme");
  } catch {
    return choice;
  }
}

const root = document.documentElement.dataset;
root.theme = storedTheme() ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
const switchTheme = () => {
  root.theme = storedTheme(root.theme === "dark" ? "light" : "dark") ?? "light";
};

for (const name of Object.keys(VIEWS)) {
  const tab = h("a", { href: `#${name}`, id: `tab-${name}` }, name[0].toUpperCase() + name.slice(1));
  tab.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go([name]);
  });
  byId("tabs").append(tab);
}
for (const [id, key] of Object.entries({ theme: "t", help: "?", "zoom-in": "+", "zoom-out": "-", "zoom-fit": "0" })) {
  byId(id).addEventListener("click", () => press(key));
}
listen([
  ["b", "Go to the board; there the arrows or n choose, and Enter picks", () => byId("board").focus()],
  ["+", "Zoom in", () => board.viewport.zoom(1.4)],
  ["-", "Zoom out", () => board.viewport.zoom(1 / 1.4)],
  ["0", "Fit the board", () => board.viewport.fit()],
  ["t", "Light or dark", switchTheme],
  ["?", "This list", showKeys],
]);
document.body.classList.toggle("embedded", isEmbedded);
// A page that comes back from the browser's cache may be behind what this tab has stored since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("popstate", () => attempt(visit));
attempt(visit);
