// The controls of the reading dialog. The choices are the one state, and every control shows its part of them.

import { field, fill, h } from "../core/dom.js";

/** @typedef {Record<string, string>} Choices */

/** These come first, and the rest are folded away until one is chosen. */
const MAIN = ["sheet", "columns", "cost", "header", "separator"];

/**
 * @param {HTMLSelectElement} list
 * @param {[string, string][]} options Each value with its text.
 * @param {string} value
 */
function offer(list, options, value) {
  const all = value && !options.some(([known]) => known === value) ? [...options, [value, value]] : options;
  fill(list, ...[["", "automatic"], ...all].map(([value, text]) => h("option", { value }, text))).value = value;
}

/**
 * Each column's number, with its header or else its first cell.
 * @param {Preview} preview
 * @returns {[string, string][]}
 */
function columnsOf({ header, rows }) {
  const width = Math.max(header.length, ...rows.map(([, cells]) => cells.length));
  const name = (/** @type {number} */ at) => header[at] || rows[0]?.[1][at] || "";
  return Array.from({ length: width }, (_, at) => [`${at + 1}`, `${at + 1}: ${name(at).slice(0, 40)}`]);
}

/**
 * @param {ReadingControl[]} controls
 * @param {(changes: Choices) => void} choose
 */
export function readingControls(controls, choose) {
  /** @type {Preview | undefined} */
  let preview;

  /** @param {ReadingControl} control */
  function endsControl({ flag }) {
    const lists = [h("select"), h("select")];
    for (const list of lists) {
      list.addEventListener("input", () => {
        const ends = lists.map(({ value }, end) => value || `${(preview?.ends?.[end] ?? end) + 1}`);
        // Columns that were chosen by name brought their header with them, and numbers do not.
        choose({
          [flag]: list.value && ends.join(","),
          ...(list.value && preview?.header.length ? { header: "yes" } : {}),
        });
      });
    }
    const element = h("div", {}, field("First end", lists[0]), field("Second end", lists[1]));
    /** @param {Choices} choices */
    const show = (choices) => {
      const [columns, typed] = [preview ? columnsOf(preview) : [], choices[flag]?.split(",") ?? []];
      const shown = (/** @type {number} */ end) =>
        Number(typed[end]) ? typed[end] : `${(preview?.ends?.[end] ?? end) + 1}`;
      for (const [end, list] of lists.entries()) offer(list, columns, choices[flag] ? shown(end) : "");
      element.hidden = !columns.length && !choices[flag];
    };
    return { flag, element, show };
  }

  /** @param {ReadingControl} control */
  function plainControl({ flag, label, values, hint }) {
    const input = hint
      ? h("input", { type: "text", placeholder: hint, spellcheck: "false", autocapitalize: "off" })
      : h("select");
    input.addEventListener("input", () => choose({ [flag]: input.value }));
    const element = field(label, input);
    /** @param {Choices} choices */
    const show = (choices) => {
      const names = flag === "sheet" ? (preview?.sheets ?? []) : values;
      /** @type {[string, string][]} */
      const options =
        flag === "cost" && preview
          ? [...columnsOf(preview), ["none", "none: each costs 1"]]
          : names.map((name) => [name, name]);
      if (input instanceof HTMLSelectElement) offer(input, options, choices[flag] ?? "");
      else if (input.value !== (choices[flag] ?? "")) input.value = choices[flag] ?? "";
      element.hidden = !hint && !options.length;
    };
    return { flag, element, show };
  }

  const all = controls.map((control) => (control.flag === "columns" ? endsControl : plainControl)(control));
  const [main, rest] = [true, false].map((isMain) => all.filter(({ flag }) => MAIN.includes(flag) === isMain));
  const more = h("details", {}, h("summary", {}, "More choices"), ...rest.map(({ element }) => element));
  return {
    element: h("div", {}, ...main.map(({ element }) => element), more),
    /**
     * @param {Choices} choices
     * @param {Preview} [found] The file's sheets and columns, if they are news.
     */
    show(choices, found) {
      preview = found ?? preview;
      for (const control of all) control.show(choices);
      more.open ||= rest.some(({ flag }) => choices[flag]);
    },
  };
}
