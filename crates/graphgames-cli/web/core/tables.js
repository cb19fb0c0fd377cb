// A list from the server: its first rows, all of them on request, and its download.

import { csvFile, download } from "../files/transfer.js";
import { button, fill, h } from "./dom.js";

const FIRST_ROWS = 8;
const FIRST_NAMES = 12;
/** A browser lays out this many rows without a noticeable pause. */
const ROWS_AT_ONCE = 2000;

/** @param {number} count */
export const grouped = (count) => count.toLocaleString("en");

/**
 * @param {string[]} columns
 * @param {(string | string[])[][]} rows
 * @param {number} mostNames
 */
export function grid(columns, rows, mostNames = Infinity) {
  const text = (/** @type {string | string[]} */ cell) => {
    if (typeof cell === "string") return cell;
    const rest = cell.length - mostNames;
    return cell.slice(0, mostNames).join(", ") + (rest > 0 ? ` and ${grouped(rest)} more` : "");
  };
  // Long names may break anywhere, so that the numbers beside them stay in sight.
  const data = (/** @type {string} */ content) => h("td", { class: content.length > 10 && "long" }, content);
  const body = h("tbody");
  for (const row of rows) body.append(h("tr", {}, ...row.map((cell) => data(text(cell)))));
  const head = h("tr", {}, ...columns.map((column) => h("th", { scope: "col" }, column)));
  return h("table", {}, h("thead", {}, head), body);
}

/**
 * @param {Table} table
 * @param {string} board The name of the graph that it is about.
 */
export function tableSection({ name, title, about, columns, rows, csv }, board) {
  const box = h("div", { class: "rows", tabindex: 0, role: "region", "aria-label": title });
  let shown = FIRST_ROWS;
  const more = button("", () => {
    shown += ROWS_AT_ONCE;
    draw(Infinity);
    box.focus({ preventScroll: true });
  });
  const draw = (/** @type {number} */ mostNames) => {
    const { scrollTop } = box;
    fill(box, grid(columns, rows.slice(0, shown), mostNames)).scrollTop = scrollTop;
    const left = rows.length - shown;
    more.hidden = left <= 0 && !rows.some((row) => row.some((cell) => Array.isArray(cell) && cell.length > mostNames));
    const all = left > 0 ? `Show all ${grouped(rows.length)}` : "Show all";
    fill(more, left > ROWS_AT_ONCE ? `Show ${grouped(ROWS_AT_ONCE)} more of ${grouped(rows.length)}` : all);
  };
  draw(FIRST_NAMES);
  const save = button("Download CSV", () => download(board, `-${name}.csv`, csvFile(csv)));
  return h(
    "section",
    { class: "listing", id: `list-${name}` },
    h("h3", {}, title),
    about && h("p", { class: "quiet small" }, about),
    box,
    h("div", { class: "row" }, more, save),
  );
}
