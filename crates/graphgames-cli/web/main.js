// Starts the page: the tabs, the theme, the keys, and the view that the address names.

import { act, ask, begin, latest, usualSeats } from "./core/api.js";
import { offer, viewport } from "./core/board.js";
import { attempt, byId, fill, h, set, toast } from "./core/dom.js";
import { acceptDrops } from "./core/files.js";
import { current, go, record, session } from "./core/route.js";
import { edit } from "./views/edit.js";
import { learn } from "./views/learn.js";
import { map } from "./views/map.js";
import { network } from "./views/network.js";
import { play } from "./views/play.js";

/** @type {Record<string, (visit: Visit) => Promise<void>>} */
const VIEWS = { play, learn, edit, map, network };

const dialog = /** @type {HTMLDialogElement} */ (byId("keys"));
const nextVisit = latest(new AbortController().signal);
/** @type {Shortcut[]} */
let viewKeys = [];

/** @type {Shortcut[]} */
const KEYS = [
  ["b", "Go to the board; there the arrows or n choose, and Enter picks", () => byId("board").focus()],
  ["+", "Zoom in", () => viewport.zoom(1.4)],
  ["-", "Zoom out", () => viewport.zoom(1 / 1.4)],
  ["0", "Fit the board", () => viewport.fit()],
  ["t", "Light or dark", () => setTheme(document.documentElement.dataset.theme === "dark" ? "light" : "dark")],
  ["?", "This list", showKeys],
];

function showKeys() {
  const name = (/** @type {string} */ key) => key.replace("ArrowLeft", "←").replace("ArrowRight", "→");
  const rows = [...viewKeys, ...KEYS].flatMap(([key, about]) => [
    h("dt", {}, h("kbd", {}, name(key))),
    h("dd", {}, about),
  ]);
  fill(byId("key-list"), ...rows);
  dialog.showModal();
}

/** @param {string} theme */
function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  localStorage.setItem("theme", theme);
}

/** @param {string} key */
const press = (key) => attempt(() => [...viewKeys, ...KEYS].find(([known]) => known === key)?.[2]());

/** @param {Catalogue} catalogue */
async function visit(catalogue) {
  const { view, params, code } = current();
  const name = Object.hasOwn(VIEWS, view) ? view : "play";
  const signal = nextVisit();
  for (const tab of byId("tabs").children) set(tab, { "aria-current": tab.id === `tab-${name}` && "page" });
  document.body.dataset.view = name;
  viewKeys = [];
  viewport.onGrab = () => null;
  offer([]);
  try {
    await VIEWS[name]({ params, code, catalogue, signal, panel: byId("panel"), keys: viewKeys });
  } catch (error) {
    // A bad link must still leave a page that works.
    if (!code || signal.aborted) throw error;
    record([name]);
    await visit(catalogue);
    throw error;
  }
}

async function start() {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? (prefersDark ? "dark" : "light");
  for (const name of Object.keys(VIEWS)) {
    const tab = h("a", { href: `#${name}`, id: `tab-${name}` }, name[0].toUpperCase() + name.slice(1));
    tab.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      toast("");
      go([name]);
    });
    byId("tabs").append(tab);
  }
  for (const [id, key] of Object.entries({ theme: "t", help: "?", "zoom-in": "+", "zoom-out": "-", "zoom-fit": "0" })) {
    byId(id).addEventListener("click", () => press(key));
  }
  byId("keys-close").addEventListener("click", () => dialog.close());
  addEventListener("keydown", (event) => {
    const isTyping = /** @type {Element} */ (event.target).matches?.("input:not([type=checkbox]), select");
    if (event.key === "Escape" && !dialog.open) /** @type {HTMLElement} */ (document.activeElement)?.blur();
    if (isTyping || dialog.open || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if ([...viewKeys, ...KEYS].some(([key]) => key === event.key)) event.preventDefault();
    press(event.key);
  });

  /** @type {[Catalogue, {code: string | null}]} */
  const [catalogue, given] = await Promise.all([
    ask({ op: "catalogue" }),
    fetch("start").then((reply) => reply.json()),
  ]);
  const [ruleset] = catalogue.games;
  // A graph that is too large for the page is reported, and the usual board takes its place.
  await attempt(async () => {
    session.code = given.code && (await act(given.code, { do: "view" })).code;
  });
  session.code ??= (await begin({ game: ruleset.name, board: ruleset.boards[0], seats: usualSeats(ruleset) })).code;
  acceptDrops(() => session.ruleset ?? ruleset);
  addEventListener("popstate", () => attempt(() => visit(catalogue)));
  await visit(catalogue);
}

attempt(start);
