// The editor's card for the game, and who wins it on the graph as it is now.

import { act, begin } from "../core/api.js";
import { announce, attempt, button, card, fill, h, prose, toast, trust } from "../core/dom.js";
import { gameChooser, rulesetNamed } from "../core/games.js";
import { latest, tied } from "../core/requests.js";
import { go, record } from "../core/route.js";
import * as workspace from "../core/workspace.js";

/**
 * @param {Catalogue} catalogue
 * @param {AbortSignal} signal
 * @param {(name: string) => void} onChoose Called with another game.
 * @param {() => void} onSent Called once the server has the graph, for which it may have picked terminals.
 */
export function outcomeCard(catalogue, signal, onChoose, onSent) {
  const [text, badge, fields] = [h("div", { class: "prose", id: "outcome" }), h("span"), h("div")];
  const nextCheck = latest(signal);
  const outcome = tied(signal, {
    onWait() {
      fill(badge, trust("thinking"));
      fill(text);
    },
    onFail(notice) {
      fill(badge, trust("unknown"));
      fill(text, notice);
    },
    onAnswer(/** @type {Analysis} */ found) {
      fill(badge, trust(found.certainty));
      fill(text, ...prose(found.lines.slice(0, 2).filter((line) => !line.startsWith("Why"))));
      announce(found.lines[0]);
    },
  });

  /** The game that the fields show. */
  let chosen = "";
  function showChooser() {
    chosen = workspace.rulesetName();
    const chooser = gameChooser(catalogue, rulesetNamed(catalogue, chosen));
    const choose = async () => {
      const [{ name, family, boards }, signal] = [chooser.ruleset(), nextCheck()];
      // Only the server judges a code, and one that it refuses must not enter the work.
      if (family) await begin({ game: name, board: boards[0] }, { signal });
      toast("");
      chosen = name;
      if (name !== workspace.rulesetName()) onChoose(name);
    };
    for (const control of [chooser.names, chooser.code, chooser.ending])
      control.addEventListener("change", () => attempt(choose));
    fill(fields, ...chooser.fields);
  }

  function solve() {
    if (chosen !== workspace.rulesetName()) showChooser();
    record(["edit"]);
    outcome.ask(async (signal) => {
      const game = await workspace.game();
      signal.throwIfAborted();
      record(["edit"]);
      onSent();
      // The editor shows the bare graph, whatever has been played on it.
      const start = game.current ? await act(game.code, { do: "goTo", node: 0 }, { signal }) : game;
      return act(start.code, { do: "analyse" }, { signal, seconds: 10 });
    });
  }

  const element = card(
    "",
    h("div", { class: "row spread" }, h("h2", {}, "Outcome"), badge),
    text,
    fields,
    button("Play on this graph", () => go(["play"]), { class: "primary" }),
  );
  return { element, solve };
}
