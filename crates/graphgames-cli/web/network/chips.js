// A row of choices, each with a button that takes it back.

import { button, h } from "../core/dom.js";

/** @param {[string, () => unknown][]} entries */
export const chips = (entries) =>
  h(
    "div",
    { class: "row chips" },
    ...entries.map(([text, undo]) => button(`${text} ×`, undo, { "aria-label": `Take back: ${text}` })),
  );
