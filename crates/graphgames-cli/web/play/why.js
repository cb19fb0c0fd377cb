// The argument for the position on the board. Each of its steps can be asked about in turn.

import { act } from "../core/api.js";
import { button, fill, h, prose, trust } from "../core/dom.js";
import { tied } from "../core/requests.js";

/** @typedef {{lines: string[], steps: string[], hidden: number, picture: Picture}} Argument */

/**
 * @param {AbortSignal} signal
 * @param {(picture: Picture) => void} onPicture
 * @param {() => void} onClose
 */
export function whyPanel(signal, onPicture, onClose) {
  const element = h("div", { class: "prose", id: "why", "aria-live": "polite" });
  let code = "";
  /** @type {{place: number, text: string}[]} The steps that lead to what is shown. */
  let trail = [];
  let hadFocus = false;

  /** @param {typeof trail} steps */
  function go(steps) {
    hadFocus = element.contains(document.activeElement);
    trail = steps;
    argument.ask((signal) => act(code, { do: "why", path: trail.map(({ place }) => place) }, { signal }));
  }

  const wayBack = () =>
    trail.length
      ? button("Back", () => go(trail.slice(0, -1)))
      : button("Close", onClose, { "aria-label": "Close why" });

  /** @param {Argument} found */
  function show({ lines, steps, hidden, picture }) {
    const from = trail;
    const step = (/** @type {string} */ text, /** @type {number} */ place) =>
      h(
        "li",
        {},
        `${text} `,
        button("Why?", () => trail === from && go([...from, { place, text }]), { "aria-label": `Why: ${text}` }),
      );
    const back = wayBack();
    fill(
      element,
      ...trail.map(({ text }) => h("p", { class: "quiet" }, text)),
      ...prose(lines),
      steps.length > 0 && h("ul", {}, ...steps.map(step)),
      hidden > 0 && h("p", { class: "quiet" }, `And ${hidden.toLocaleString("en")} more.`),
      back,
    );
    if (hadFocus) back.focus({ preventScroll: true });
    if (picture.svg) onPicture(picture);
  }

  const argument = tied(signal, {
    onWait: () => fill(element, trust("thinking")),
    onFail: (notice) => fill(element, notice, wayBack()),
    onAnswer: show,
  });

  return {
    element,
    /**
     * Offers to explain a position, and forgets the last.
     * @param {string} now
     * @param {() => void} onAsk
     */
    offer(now, onAsk) {
      argument.drop();
      code = now;
      const ask = () => {
        onAsk();
        go([]);
      };
      fill(element, button("Why?", ask));
    },
  };
}
