// The list of earlier works, of this tab and of others.

import { attempt, button, fill, h } from "./dom.js";
import { current, go } from "./route.js";
import { summaries, tab } from "./storage.js";
import * as workspace from "./workspace.js";

/** @param {Summary} summary */
function entry(summary) {
  const takeUp = async () => {
    await workspace.takeUp(summary);
    go([current().view]);
  };
  const when = new Date(summary.savedAt).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const element = button(summary.title, takeUp);
  element.append(h("small", { class: "quiet" }, `${summary.moves} move${summary.moves === 1 ? "" : "s"} · ${when}`));
  return element;
}

export function recentCard() {
  const list = h("div", { class: "recent" });
  const element = h("details", { class: "card", id: "recent" }, h("summary", {}, "Earlier work"), list);
  const draw = async () => {
    const all = await summaries();
    const id = workspace.hasWork() && workspace.current().id;
    const isOpen = (/** @type {Summary} */ summary) => summary.tab === tab && summary.id === id;
    const seen = new Set(all.filter(isOpen).map(({ digest }) => digest));
    const others = all.filter(({ digest }) => !seen.has(digest) && seen.add(digest));
    fill(list, ...others.map(entry), !others.length && h("p", { class: "quiet" }, "There is none yet."));
  };
  element.addEventListener("toggle", () => element.open && attempt(draw));
  return element;
}
