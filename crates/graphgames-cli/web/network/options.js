// Which links may be built: any, or those of a candidates file, with or without parallel ones.

import { act } from "../core/api.js";
import { button, card, fill, h } from "../core/dom.js";
import { latest } from "../core/requests.js";
import { current, link } from "../core/route.js";
import * as workspace from "../core/workspace.js";
import { notes, readAsking } from "../files/dialog.js";
import { fileButton, upload } from "../files/transfer.js";

/** In the address, it says that the plan is from candidates. In a copied link, their file follows it. */
const CANDIDATES = "candidates";

/**
 * @param {any} file
 * @returns {Upload | null}
 */
const checked = (file) => (typeof file?.name === "string" && typeof file.base64 === "string" ? file : null);
const candidates = () => checked(workspace.kept("candidates"));

/** @param {string} word */
function fileIn(word) {
  try {
    return checked(JSON.parse(decodeURIComponent(word.slice(CANDIDATES.length + 1))));
  } catch {
    return null;
  }
}

/** @param {Upload | null} file */
const store = (file) => workspace.update({ kept: { ...workspace.current().kept, candidates: file, plans: null } });

/**
 * @param {Game} game
 * @param {string[]} params The options in the address.
 * @param {AbortSignal} signal
 * @param {() => void} onChange
 */
export function optionsCard(game, [parallel, offers = ""], signal, onChange) {
  const linked = fileIn(offers);
  if (linked) store(linked);
  let isMissing = offers.startsWith(CANDIDATES) && !candidates();
  const box = h("input", { type: "checkbox", checked: parallel === "no-parallel" });
  box.addEventListener("change", onChange);
  const source = h("div", { class: "prose", id: "candidates" });
  const next = latest(signal);

  /** @param {Upload | null} file */
  const keep = (file) => {
    store(file);
    isMissing = false;
    onChange();
  };
  /** A file is tried first, so that a bad one does not take the place of a good one. */
  const take = async (/** @type {File | Upload} */ given, mayAsk = true) => {
    const signal = next();
    const read = (/** @type {Upload} */ file) => act(game.code, { do: "candidates", file }, { signal });
    let file = given instanceof File ? await upload(given) : given;
    if (mayAsk) [, file] = await readAsking(file, read, signal, { code: game.code });
    else await read(file);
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
    take,
    params: () => [box.checked ? "no-parallel" : "-", candidates() || isMissing ? CANDIDATES : null],
    /** What a plan must say, if the link that led here lacked its candidates. */
    warning: () =>
      isMissing &&
      h(
        "p",
        { class: "finding" },
        "This link was made with a candidates file that it does not hold, so its author saw another plan. Give that file below.",
      ),
    /** @returns {Promise<[string, string[]]>} */
    async link() {
      const whole = `${CANDIDATES}=${encodeURIComponent(JSON.stringify(candidates()))}`;
      try {
        return [await link(current().params.map((word) => (word === CANDIDATES && candidates() ? whole : word))), []];
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        return [await link(), ["the candidates file is too large for it, so send that too"]];
      }
    },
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
