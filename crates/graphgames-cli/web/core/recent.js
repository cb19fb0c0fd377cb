// The list of earlier works, of this tab and of others.

import { attempt, button, fill, h } from "./dom.js";
import { current, go } from "./route.js";
import { remove, summaries, tab } from "./storage.js";
import * as workspace from "./workspace.js";

const FIRST_SHOWN = 50;

/**
 * @param {Summary} summary
 * @param {() => Promise<void>} drop
 */
function entry(summary, drop) {
  const takeUp = async () => {
    await workspace.takeUp(summary);
    go([current().view]);
  };
  const when = new Date(summary.savedAt).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const element = button(summary.title, takeUp);
  element.append(h("small", { class: "quiet" }, `${summary.moves} move${summary.moves === 1 ? "" : "s"} · ${when}`));
  const ask = () => confirm(`Remove “${summary.title}” of ${when} for good?`) && drop();
  return h("div", {}, element, button("×", ask, { "aria-label": `Remove the work of ${when}`, title: "Remove" }));
}

export function recentCard() {
  const list = h("div", { class: "recent" });
  const element = h("details", { class: "card", id: "recent" }, h("summary", {}, "Earlier work"), list);
  let shown = FIRST_SHOWN;
  const draw = async () => {
    const all = await summaries();
    const id = workspace.hasWork() && workspace.current().id;
    const isOpen = (/** @type {Summary} */ summary) => summary.tab === tab && summary.id === id;
    const seen = new Set(all.filter(isOpen).map(({ digest }) => digest));
    const others = all.filter(({ digest }) => !seen.has(digest) && seen.add(digest));
    const drop = (/** @type {Summary} */ { digest }) => remove(all.filter((one) => one.digest === digest)).then(draw);
    const showAll = () => {
      shown = Infinity;
      return draw();
    };
    fill(
      list,
      ...others.slice(0, shown).map((summary) => entry(summary, () => drop(summary))),
      others.length > shown && button(`Show all ${others.length}`, showAll),
      !others.length && h("p", { class: "quiet" }, "There is none yet."),
    );
  };
  element.addEventListener("toggle", () => element.open && attempt(draw));
  return element;
}
