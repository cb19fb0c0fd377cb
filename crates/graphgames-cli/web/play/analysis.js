// The analysis switch: who wins, every winning move, and why.

import { act } from "../core/api.js";
import { card, fill, h, prose, segments, trust } from "../core/dom.js";
import { tied } from "../core/requests.js";

/**
 * @param {Ruleset} ruleset
 * @param {string | undefined} wanted The overlay to start with, if the switch starts on.
 * @param {AbortSignal} signal
 * @param {() => void} onChange
 * @param {(picture: Picture) => void} onPicture
 */
export function analysisCard(ruleset, wanted, signal, onChange, onPicture) {
  let overlay = (ruleset.overlays.find(({ name }) => name === wanted) ?? ruleset.overlays[0]).name;
  const toggle = h("input", { type: "checkbox", role: "switch", checked: wanted !== undefined });
  toggle.addEventListener("change", onChange);
  const badge = h("span");
  const text = h("div", { class: "prose", id: "analysis" });
  const overlays = segments(
    "Picture",
    ruleset.overlays.map(({ name, title }) => [name, title]),
    overlay,
    (name) => {
      overlay = name;
      onChange();
    },
  );
  const body = h("div", {}, overlays, text);

  const analysis = tied(signal, {
    onWait() {
      fill(badge, trust("thinking"));
      // The room stays, so that what lies below does not jump at each move.
      text.style.minHeight = `${text.offsetHeight}px`;
      fill(text);
    },
    onFail(notice) {
      fill(badge, trust("unknown"));
      fill(text, notice);
    },
    onAnswer(/** @type {Analysis} */ found) {
      fill(badge, trust(found.certainty));
      fill(text, ...prose(found.lines)).style.minHeight = "";
      if (found.picture?.svg) onPicture(found.picture);
    },
  });

  /** @param {Progress} progress */
  function onProgress({ seconds, positions, atLeast }) {
    const searched = `${positions.toLocaleString("en")} positions searched in ${seconds.toFixed(0)} s.`;
    fill(text, h("progress", { "aria-label": "Solving" }), h("p", {}, `${searched} The value is at least ${atLeast}.`));
  }

  /**
   * Analyses a position, and cancels the analysis of the last.
   * @param {Game} game
   */
  function follow({ code }) {
    body.hidden = !toggle.checked;
    if (toggle.checked) return analysis.ask((signal) => act(code, { do: "analyse", overlay }, { signal, onProgress }));
    analysis.drop();
    fill(badge);
    fill(text);
  }

  return {
    element: card(
      "",
      h("div", { class: "row spread" }, h("label", { class: "switch" }, toggle, "Analyse"), badge),
      body,
    ),
    follow,
    toggle: () => toggle.click(),
    overlay: () => (toggle.checked ? overlay : null),
  };
}
