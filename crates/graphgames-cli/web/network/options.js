// Which links may be built: any, or those of a candidates file, with or without parallel ones.

import { act } from "../core/api.js";
import { button, card, fill, h } from "../core/dom.js";
import { latest } from "../core/requests.js";
import * as workspace from "../core/workspace.js";
import { notes, readAsking } from "../files/dialog.js";
import { fileButton, upload } from "../files/transfer.js";

/** @returns {Upload | null} */
function candidates() {
  const kept = workspace.kept("candidates");
  return typeof kept?.name === "string" && typeof kept.base64 === "string" ? kept : null;
}

/**
 * @param {Game} game
 * @param {boolean} noParallel
 * @param {AbortSignal} signal
 * @param {() => void} onChange
 */
export function optionsCard(game, noParallel, signal, onChange) {
  const box = h("input", { type: "checkbox", checked: noParallel });
  box.addEventListener("change", onChange);
  const source = h("div", { class: "prose", id: "candidates" });
  const next = latest(signal);

  /** @param {Upload | null} file */
  const keep = (file) => {
    workspace.keep("candidates", file);
    onChange();
  };
  /** A file is tried first, so that a bad one does not take the place of a good one. */
  const take = async (/** @type {File | Upload} */ given) => {
    const signal = next();
    const read = (/** @type {Upload} */ file) => act(game.code, { do: "candidates", file }, { signal });
    const [, file] = await readAsking(given instanceof File ? await upload(given) : given, read, signal, game.code);
    signal.throwIfAborted();
    keep(file);
  };
  const reread = button("Read the candidates another way…", () => {
    const file = candidates();
    return file && take({ choices: {}, ...file });
  });
  const remove = button("Remove the file", () => {
    next();
    keep(null);
  });

  return {
    element: card(
      "",
      h("label", { class: "check" }, box, "No parallel links"),
      source,
      h("div", { class: "row" }, fileButton("Candidates file…", take), reread, remove),
    ),
    values: () => ({ noParallel: box.checked, candidates: candidates() }),
    /** @param {NetworkReport} [found] */
    show(found) {
      const file = candidates();
      const text = file
        ? `Links are chosen from those listed in ${file.name}.`
        : "Any two sites may be linked. To limit that, give a table with two sites and a cost on each line.";
      fill(source, h("p", { class: "quiet" }, text), notes(found?.notices ?? []));
      remove.hidden = reread.hidden = !file;
    },
  };
}
