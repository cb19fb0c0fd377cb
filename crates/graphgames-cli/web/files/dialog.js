// The dialog of reading choices: the top of a file, the controls, and what they make of it.

import { ask, Refusal } from "../core/api.js";
import { button, fill, h, trust } from "../core/dom.js";
import { tied } from "../core/requests.js";
import { grid } from "../core/tables.js";
import { readingControls } from "./controls.js";

/** @param {string} text */
const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

/** @param {string[]} notices */
export const notes = (notices) => h("ul", { class: "notes" }, ...notices.map((text) => h("li", {}, sentence(text))));

/**
 * @param {string} label
 * @param {HTMLElement} table
 */
const region = (label, table) => h("div", { class: "rows", tabindex: 0, role: "region", "aria-label": label }, table);

/**
 * A table's first rows as they are split, with the ends marked. Any other file is shown as its lines.
 * @param {Preview} preview
 */
function top({ lines, rows, header, ends, fault }) {
  if (!ends || (fault && !rows.some(([line]) => line === fault))) {
    const line = (/** @type {[number, string]} */ [number, text]) =>
      h("span", { class: number === fault && "fault" }, h("small", {}, String(number)), `${text}\n`);
    return (
      lines.length > 0 &&
      h("pre", { tabindex: 0, role: "region", "aria-label": "The top of the file" }, ...lines.map(line))
    );
  }
  const columns = Array.from(
    { length: Math.max(header.length, ...rows.map(([, cells]) => cells.length)) },
    (_, at) => at,
  );
  const table = grid(
    ["Line", ...columns.map((at) => header[at] || `Column ${at + 1}`)],
    rows.map(([line, cells]) => [String(line), ...columns.map((at) => cells[at] ?? "")]),
  );
  for (const [place, row] of [...table.rows].entries()) {
    row.classList.toggle("fault", rows[place - 1]?.[0] === fault);
    for (const end of ends) row.cells[end + 1]?.classList.add("end");
  }
  return region("The first rows", table);
}

/** @param {Preview} preview */
function reading({ refusal, summary, first = [], notices = [] }) {
  if (refusal) return [h("p", { class: "refusal" }, sentence(refusal))];
  const columns = ["From", "To", "Cost"].slice(0, first[0]?.length ?? 2);
  return [
    h("p", { class: "accepted" }, `Read this way, it has ${summary}.`),
    notes(notices),
    region(
      "First edges",
      grid(
        columns,
        first.map((edge) => edge.map(String)),
      ),
    ),
  ];
}

/**
 * The ruleset to be played on the file, or the game between whose sites it lists candidate links.
 * @typedef {{game: string} | {code: string}} Purpose
 */

/**
 * Asks how to read a file. Cancel, like the signal, ends in an AbortError.
 * @param {Upload} file With the choices to start from.
 * @param {AbortSignal} signal
 * @param {Purpose} purpose
 * @returns {Promise<Record<string, string>>}
 */
async function askChoices(file, signal, purpose) {
  /** @type {Catalogue} */
  const catalogue = await ask({ op: "catalogue" }, { signal });
  const closed = new AbortController();
  let choices = { ...file.choices };
  /** What to do if the choices prove to read the file: Enter may be pressed before that is known. */
  let whenRead = () => {};
  const controls = readingControls(
    catalogue.reading.filter((control) => ("code" in purpose ? control.candidates : control.graph)),
    choose,
  );
  const [source, result] = [
    h("div", { id: "source" }),
    h("div", { class: "prose", id: "reading", "aria-live": "polite" }),
  ];
  const remedies = h("div", { class: "remedies" });
  const accept = button("Open", () => dialog.close("open"), { class: "primary" });

  /** @param {Remedy} remedy */
  const shortcut = ({ label, effect, choices }) => {
    const follow = () => {
      choose(choices);
      // The button is about to go, and the keyboard must not fall out of the dialog with it.
      dialog.focus();
    };
    return h("p", {}, button(label, follow), ` ${effect}`);
  };
  const preview = tied(closed.signal, {
    onWait() {
      accept.disabled = true;
      fill(result, trust("thinking"));
      fill(remedies);
    },
    /** @param {Preview} found */
    onAnswer(found) {
      fill(source, top(found));
      fill(result, ...reading(found));
      fill(remedies, ...found.remedies.map(shortcut));
      controls.show(choices, found);
      accept.disabled = Boolean(found.refusal);
      if (!found.refusal) whenRead();
    },
    onFail: (notice) => fill(result, notice),
  });

  /** @param {Record<string, string>} changes */
  function choose(changes) {
    choices = Object.fromEntries(Object.entries({ ...choices, ...changes }).filter(([, value]) => value));
    whenRead = () => {};
    controls.show(choices);
    preview.ask((signal) => ask({ op: "preview", file: { ...file, choices }, ...purpose }, { signal }));
  }

  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { id: "choices", "aria-labelledby": "choices-title", tabindex: -1 },
    h("h2", { id: "choices-title" }, `How should ${file.name} be read?`),
    h("div", { class: "sides" }, h("div", {}, source, result, remedies), controls.element),
    h(
      "div",
      { class: "row" },
      button("Cancel", () => dialog.close()),
      accept,
    ),
  );
  dialog.addEventListener("keydown", (event) => {
    // The page's keys must not act on the board behind.
    event.stopPropagation();
    if (event.key !== "Enter" || /** @type {Element} */ (event.target).matches("button, summary")) return;
    event.preventDefault();
    whenRead = () => dialog.close("open");
    if (!accept.disabled) whenRead();
  });
  signal.addEventListener("abort", () => dialog.close(), { signal: closed.signal });
  document.body.append(dialog);
  dialog.showModal();
  dialog.focus();
  choose({});
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  closed.abort();
  dialog.remove();
  if (dialog.returnValue !== "open") throw new DOMException("the file was not opened", "AbortError");
  return choices;
}

/**
 * Reads a file, and asks how if it is ambiguous, or if it comes with choices to start from.
 * @template T
 * @param {Upload} given
 * @param {(file: Upload) => Promise<T>} read
 * @param {AbortSignal} signal
 * @param {Purpose} purpose
 * @returns {Promise<[T, Upload]>} What was read, and the file with the choices that were made.
 */
export async function readAsking(given, read, signal, purpose) {
  try {
    if (!given.choices) return [await read(given), given];
  } catch (error) {
    if (!(error instanceof Refusal && error.reply.ambiguous)) throw error;
  }
  const file = { ...given, choices: await askChoices(given, signal, purpose) };
  return [await read(file), file];
}
