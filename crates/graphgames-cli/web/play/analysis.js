// The analysis switch: who wins, every winning move, and why.

import { card, fill, h, prose, segments, trust } from "../core/dom.js";
import { tied } from "../core/requests.js";
import { analyse, badgeOf, progressText } from "../core/solving.js";
import { whyPanel } from "./why.js";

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
  const progress = h("div", { class: "prose" });
  const why = whyPanel(signal, onPicture, onChange);
  /** Once an argument is asked for, the board is its to draw on. */
  let isArguing = false;
  const body = h("div", {}, overlays, text, why.element);

  /** @param {Analysis} found */
  function show(found) {
    fill(badge, badgeOf(found));
    fill(text, ...prose(found.lines), fill(progress)).style.minHeight = "";
    if (found.picture?.svg && !isArguing) onPicture(found.picture);
  }

  const analysis = tied(signal, {
    onWait() {
      fill(badge, trust("thinking"));
      // The room stays, so that what lies below does not jump at each move.
      text.style.minHeight = `${text.offsetHeight}px`;
      fill(text, fill(progress));
    },
    onFail(notice) {
      fill(badge, trust("unknown"));
      fill(text, notice);
    },
    onAnswer: show,
  });

  /** @param {Progress} report */
  function onProgress(report) {
    const said = `${progressText(report)} The value is at least ${report.atLeast}.`;
    fill(progress, h("progress", { "aria-label": "Solving" }), h("p", {}, said));
  }

  /**
   * Analyses a position, and cancels the analysis of the last.
   * @param {Game} game
   */
  function follow({ code }) {
    body.hidden = !toggle.checked;
    isArguing = false;
    why.offer(code, () => {
      isArguing = true;
    });
    if (toggle.checked) return analysis.ask((signal) => analyse(code, overlay, { signal, onProgress }, show));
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
