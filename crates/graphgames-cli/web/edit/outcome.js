// The editor's card for the game, and who wins it on the graph as it is now.

import { begin } from "../core/api.js";
import { announce, button, card, fill, h, prose, trust } from "../core/dom.js";
import { gameChooser, rulesetNamed } from "../core/games.js";
import { tied } from "../core/requests.js";
import { go } from "../core/route.js";
import { analyse, badgeOf } from "../core/solving.js";
import * as workspace from "../core/workspace.js";

/**
 * @param {Catalogue} catalogue
 * @param {AbortSignal} signal
 * @param {(name: string) => void} onChoose Called with the game that the fields name, once the server has passed it.
 */
export function outcomeCard(catalogue, signal, onChoose) {
  const [text, badge, fields] = [h("div", { class: "prose", id: "outcome" }), h("span"), h("div")];
  /**
   * @param {HTMLElement | null} mark
   * @param {HTMLElement[]} lines
   */
  const say = (mark, ...lines) => {
    fill(badge, mark);
    fill(text, ...lines);
  };
  /** @param {Analysis} found */
  const show = (found) => {
    say(badgeOf(found), ...prose(found.lines.slice(0, 2).filter((line) => !line.startsWith("Why"))));
    announce(found.lines[0]);
  };
  const display = {
    onWait: () => say(trust("thinking")),
    onFail: (/** @type {HTMLElement} */ notice) => say(trust("unknown"), notice),
  };
  const outcome = tied(signal, { ...display, onAnswer: show });
  const choice = tied(signal, { ...display, onAnswer: (/** @type {Game} */ { game }) => onChoose(game) });

  /** @type {ReturnType<typeof gameChooser>} */
  let chooser;
  function showChooser() {
    const hadFocus = chooser ? chooser.controls.findIndex((control) => control.matches(":focus")) : -1;
    chooser = gameChooser(catalogue, rulesetNamed(catalogue, workspace.rulesetName()));
    // Only the server judges a code, and one that it refuses must not enter the work.
    const choose = () => {
      const { name, family, boards } = chooser.ruleset();
      outcome.drop();
      if (family) return choice.ask((signal) => begin({ game: name, board: boards[0] }, { signal }));
      choice.drop();
      onChoose(name);
    };
    for (const control of chooser.controls) control.addEventListener("change", choose);
    chooser.code.addEventListener("input", () => {
      outcome.drop();
      say(null, h("p", { class: "quiet" }, "Press Enter to use this code."));
    });
    // A code that is typed back to what it was makes no change.
    const isAsBefore = () => chooser.ruleset().name === workspace.rulesetName() && !badge.firstChild;
    chooser.code.addEventListener("blur", () => isAsBefore() && choose());
    chooser.code.addEventListener("keydown", ({ key }) => key === "Enter" && isAsBefore() && choose());
    fill(fields, ...chooser.fields);
    chooser.controls[hadFocus]?.focus();
  }
  showChooser();

  const element = card(
    "",
    h("div", { class: "row spread" }, h("h2", {}, "Outcome"), badge),
    text,
    fields,
    button("Play on this graph", () => go(["play"]), { class: "primary" }),
  );
  return {
    element,
    onFail: display.onFail,
    /** Takes the outcome down while the graph changes. */
    wait() {
      outcome.drop();
      display.onWait();
    },
    /**
     * Solves the position on the screen. An outcome is shown only beside the game that it is of.
     * @param {string} code
     */
    solve(code) {
      const isOther = chooser.ruleset().name !== workspace.rulesetName();
      if (isOther && choice.isWaiting()) return;
      if (isOther) showChooser();
      outcome.ask((signal) => analyse(code, null, { signal, seconds: 10 }, show));
    },
  };
}
