// Choosing two sites, on the picture or by name.

import { act } from "../core/api.js";
import * as board from "../core/board.js";
import { fill, h } from "../core/dom.js";
import { tied } from "../core/requests.js";

/**
 * @param {Game} game
 * @param {string[]} params The places of the sites, from the address.
 * @param {AbortSignal} signal
 * @param {() => void} onChange
 */
export function sitePicker(game, params, signal, onChange) {
  const valid = (text = "") => (/^\d+$/.test(text) && Number(text) < game.vertices ? Number(text) : null);
  let places = [valid(params[0]), params[1] === params[0] ? null : valid(params[1])];
  /** @type {string[]} */
  let names = [];
  const list = h("datalist", { id: "site-names" });
  const complaint = h("div");

  const fields = ["First site", "Second site"].map((label, which) => {
    const attributes = { type: "text", list: list.id, placeholder: label, "aria-label": label, spellcheck: "false" };
    const input = h("input", attributes);
    /** @param {number | null} place */
    const put = (place) => {
      const isTaken = place !== null && place === places[1 - which];
      fill(complaint, isTaken && h("p", { class: "quiet" }, "Choose two different sites."));
      places[which] = isTaken ? null : place;
      onChange();
    };
    const lookup = tied(signal, {
      onWait() {},
      onAnswer(found) {
        input.value = found.name;
        put(found.place);
      },
      onFail(notice) {
        put(null);
        fill(complaint, notice);
      },
    });
    input.addEventListener("change", () => {
      const text = input.value.trim();
      if (text) return lookup.ask((signal) => act(game.code, { do: "find", text }, { signal }));
      lookup.drop();
      put(null);
    });
    return { input, lookup };
  });

  /** @param {Target} target */
  function pick({ id }) {
    const chosen = places.filter((place) => place !== null);
    places = chosen.length !== 1 ? [id, null] : chosen[0] === id ? [null, null] : places.map((place) => place ?? id);
    for (const [which, { input, lookup }] of fields.entries()) {
      lookup.drop();
      input.value = names[places[which] ?? -1] ?? "";
    }
    fill(complaint);
    onChange();
  }

  /** @param {(string | undefined)[] | null} [known] */
  function name(known) {
    for (const [which, { input }] of fields.entries()) input.value ||= known?.[which] ?? "";
  }

  return {
    element: h("div", {}, h("div", { class: "row sites" }, ...fields.map(({ input }) => input)), complaint, list),
    pair: () => (places.includes(null) ? null : places),
    params: () => places.map((place) => place ?? "-"),
    prompt: () => (places.some((place) => place !== null) ? "Pick a second site" : "Pick two sites"),
    name,
    /**
     * Lets the sites of the picture be picked.
     * @param {string[]} all
     * @param {boolean} showsChoice
     */
    offer(all, showsChoice) {
      if (!names.length) fill(list, ...all.map((value) => h("option", { value })));
      names = all;
      name(places.map((place) => names[place ?? -1]));
      const isPicked = (/** @type {number} */ id) => showsChoice && places.includes(id);
      board.offer(
        names.map((name, id) => ({ kind: "vertex", id, name, isPicked: isPicked(id) })),
        pick,
      );
    },
  };
}
