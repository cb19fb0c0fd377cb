// Opening the user's files, by a button or by dropping them on the page.

import { ask, begin, usualSeats } from "./api.js";
import { attempt, button, h, toast } from "./dom.js";
import { current, go } from "./route.js";
import * as workspace from "./workspace.js";

/** Base64 makes a third more of it, and the server takes 16 MiB. */
const LARGEST = 11 * 2 ** 20;

/**
 * Opens a graph or a saved game, and stays in the same view.
 * @param {File} file
 * @param {Ruleset} ruleset
 */
async function open(file, ruleset) {
  if (file.size > LARGEST) throw new Error(`${file.name} is too large for the page; the command line takes it`);
  let isGame = false;
  const game = await workspace.open(async (signal) => {
    isGame = /"format"\s*:\s*"graphgames-game"/.test(await file.slice(0, 200).text());
    if (isGame) return ask({ op: "open", saved: await file.text() }, { signal });
    const reader = new FileReader();
    await new Promise((resolve, reject) => {
      [reader.onload, reader.onerror] = [resolve, () => reject(new Error(`${file.name} cannot be read`))];
      reader.readAsDataURL(file);
    });
    const upload = { name: file.name, base64: String(reader.result).split(",")[1] ?? "" };
    return begin({ game: ruleset.name, file: upload, seats: usualSeats(ruleset) }, { signal });
  });
  const { view } = current();
  go([isGame || view === "learn" ? "play" : view]);
  const notices = (game.notices ?? []).map((notice) => ` Note: ${notice}.`).join("");
  toast(`${file.name}: ${game.vertices} vertices and ${game.edges} edges.${notices}`);
}

/** @param {() => Ruleset} ruleset The game to play on it. */
export function openButton(ruleset) {
  const input = h("input", { type: "file", hidden: true });
  input.addEventListener("change", async () => {
    for (const file of input.files ?? []) await attempt(() => open(file, ruleset()));
    input.value = "";
  });
  return h(
    "span",
    {},
    button("Open a file…", () => input.click()),
    input,
  );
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
    if (file) attempt(() => open(file, ruleset()));
  });
}
