// Naming a vertex: in the address, where it goes by its id so that no edit can make it another, and in a field.

import { act } from "./api.js";
import { fill, h } from "./dom.js";
import { tied } from "./requests.js";

/** A longer list of suggestions would slow the page down. */
const MOST_SUGGESTED = 1000;

/** @typedef {Awaited<ReturnType<typeof verticesOf>>} Vertices */

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export async function verticesOf({ code }, signal) {
  /** @type {[string, string][]} */
  const all = await act(code, { do: "vertices" }, { signal });
  const param = (/** @type {number | null} */ place) =>
    place === null ? "-" : `=${encodeURIComponent(all[place][0])}`;
  const names = all.map(([, name]) => name);
  const suggested = names.length > MOST_SUGGESTED ? [] : names;
  const list = h("datalist", { id: "vertex-names" }, ...suggested.map((value) => h("option", { value })));

  /**
   * A field for a vertex's name.
   * @param {string} label
   * @param {HTMLElement} complaint Where a name that fits no vertex is reported.
   * @param {(place: number | null) => unknown} onChange
   */
  function field(label, complaint, onChange) {
    const input = h("input", {
      type: "text",
      list: list.id,
      placeholder: label,
      "aria-label": label,
      spellcheck: "false",
      autocapitalize: "off",
    });
    const lookup = tied(signal, {
      onAnswer({ place }) {
        show(place);
        onChange(place);
      },
      onFail(notice) {
        onChange(null);
        fill(complaint, notice);
      },
    });
    const show = (/** @type {number | null} */ place) => {
      lookup.drop();
      fill(complaint);
      input.value = place === null ? "" : names[place];
    };
    input.addEventListener("change", () => {
      const text = input.value.trim();
      if (text) return lookup.ask((signal) => act(code, { do: "find", text }, { signal }));
      show(null);
      onChange(null);
    });
    return { input, show };
  }

  /**
   * The vertex that a word of the address means, if the graph has it. Links of the first releases give its place.
   * @param {string | undefined} word
   */
  function placeOf(word = "-") {
    const place = /^\d+$/.test(word)
      ? Number(word)
      : word === "-"
        ? -1
        : all.findIndex((_, place) => param(place) === word);
    return all[place] ? place : null;
  }
  const listed = (word = "-") => word.split(",").map(placeOf);

  return {
    list,
    names,
    field,
    param,
    placeOf,
    /** @param {number[]} places */
    listParam: (places) => places.map(param).join(",") || null,
    /** @param {string | undefined} word */
    placesOf: (word) => listed(word).filter((place) => place !== null),
    /** @param {string | undefined} word */
    pairsOf: (word) =>
      listed(word).flatMap((a, place, all) => {
        const b = all[place + 1] ?? null;
        return place % 2 || a === null || b === null ? [] : [[a, b]];
      }),
    /** @param {(number | null)[]} picked */
    choices: (picked) =>
      names.map((name, id) => ({ kind: /** @type {const} */ ("vertex"), id, name, isPicked: picked.includes(id) })),
  };
}
