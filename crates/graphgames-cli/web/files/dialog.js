// The dialog of reading choices: the top of a file, the controls, and what they make of it.

import { ask } from "../core/api.js";
import { button, field, fill, h, select, trust } from "../core/dom.js";
import { tied } from "../core/requests.js";
import { grid, grouped } from "../core/tables.js";

/** @param {ReadingControl} control */
const inputFor = ({ values }) =>
  values.length
    ? select([["", "automatic"], ...values.map((value) => /** @type {[string, string]} */ ([value, value]))])
    : h("input", { type: "text", placeholder: "automatic", spellcheck: "false", autocapitalize: "off" });

/** @param {string[]} notices */
export const notes = (notices) =>
  h("ul", { class: "notes" }, ...notices.map((notice) => h("li", {}, `${notice[0].toUpperCase()}${notice.slice(1)}.`)));

/** @param {Preview} preview */
function reading({ refusal, vertices = 0, edges = 0, first = [], notices = [] }) {
  if (refusal) return [h("p", { class: "refusal" }, refusal)];
  return [
    h("p", { class: "accepted" }, `Read this way, it has ${size(vertices, edges)}.`),
    notes(notices),
    h("div", { class: "rows", tabindex: 0, role: "region", "aria-label": "First edges" }, grid(["From", "To"], first)),
  ];
}

/**
 * @param {number} vertices
 * @param {number} edges
 */
export const size = (vertices, edges) =>
  `${grouped(vertices)} ${vertices === 1 ? "vertex" : "vertices"} and ${grouped(edges)} ${edges === 1 ? "edge" : "edges"}`;

/**
 * Asks how to read a file. Cancel, like the signal, ends in an AbortError.
 * @param {Upload} file With the choices to start from.
 * @param {AbortSignal} signal
 * @returns {Promise<Record<string, string>>}
 */
export async function askChoices(file, signal) {
  /** @type {Catalogue} */
  const { reading: controls } = await ask({ op: "catalogue" }, { signal });
  const closed = new AbortController();
  const inputs = new Map(controls.map((control) => [control.flag, inputFor(control)]));
  const choices = () => Object.fromEntries([...inputs].map(([flag, { value }]) => [flag, value]).filter(([, v]) => v));
  const lines = h("pre", { tabindex: 0, role: "region", "aria-label": "The top of the file" });
  const result = h("div", { class: "prose", id: "reading", "aria-live": "polite" });
  const advice = h("div", { class: "row" });
  const accept = button("Open", () => dialog.close("open"), { class: "primary" });

  /** @param {[string, string | null]} advised */
  const shortcut = ([flag, value]) => {
    const [input, control] = [inputs.get(flag), controls.find((known) => known.flag === flag)];
    if (!input || !control || !value || input.value === value) return null;
    return button(`${control.label}: ${value}`, () => {
      input.value = value;
      input.focus();
      refresh();
    });
  };
  const preview = tied(closed.signal, {
    onWait() {
      accept.disabled = true;
      fill(result, trust("thinking"));
      fill(advice);
    },
    /** @param {Preview} found */
    onAnswer(found) {
      const line = (/** @type {[number, string]} */ [number, text]) =>
        h("span", { class: number === found.fault && "fault" }, h("small", {}, String(number)), `${text}\n`);
      fill(lines, ...found.lines.map(line)).hidden = !found.lines.length;
      fill(result, ...reading(found));
      fill(advice, ...found.advice.map(shortcut));
      accept.disabled = Boolean(found.refusal);
    },
    onFail: (notice) => fill(result, notice),
  });
  const refresh = () =>
    preview.ask((signal) => ask({ op: "preview", file: { ...file, choices: choices() } }, { signal }));
  for (const [flag, input] of inputs) {
    input.value = file.choices?.[flag] ?? "";
    input.addEventListener("input", refresh);
  }

  const fields = controls.flatMap(({ flag, label, hint }) => [
    field(label, /** @type {HTMLElement} */ (inputs.get(flag))),
    hint && h("p", { class: "quiet small" }, hint),
  ]);
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { id: "choices", "aria-labelledby": "choices-title" },
    h("h2", { id: "choices-title" }, `How should ${file.name} be read?`),
    h("div", { class: "sides" }, h("div", {}, lines, result, advice), h("div", {}, ...fields)),
    h(
      "div",
      { class: "row" },
      button("Cancel", () => dialog.close()),
      accept,
    ),
  );
  // The page's keys must not act on the board behind.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  signal.addEventListener("abort", () => dialog.close(), { signal: closed.signal });
  document.body.append(dialog);
  dialog.showModal();
  refresh();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  closed.abort();
  dialog.remove();
  if (dialog.returnValue !== "open") throw new DOMException("the file was not opened", "AbortError");
  return choices();
}
