// Choosing two sites, on the picture or by name.

import * as board from "../core/board.js";
import { h } from "../core/dom.js";

/**
 * @param {import("../core/vertices.js").Vertices} vertices
 * @param {string[]} params The sites in the address.
 * @param {() => void} onChange
 */
export function sitePicker(vertices, params, onChange) {
  let places = [0, 1].map((which) => vertices.placeOf(params[which]));
  const complaints = places.map(() => h("div"));
  const fields = ["First site", "Second site"].map((label, which) =>
    vertices.field(label, complaints[which], (place) => {
      places[which] = place;
      onChange();
    }),
  );
  const showNames = () => {
    for (const [which, field] of fields.entries()) field.show(places[which]);
  };
  showNames();
  const chosen = () => [...new Set(places.filter((place) => place !== null))];

  /** @param {Target} target */
  function pick({ id }) {
    const [first, second] = chosen();
    places = first === undefined || second !== undefined ? [id, null] : first === id ? [null, null] : [first, id];
    showNames();
    onChange();
  }

  const row = h("div", { class: "row sites" }, ...fields.map(({ input }) => input));
  return {
    element: h("div", {}, row, ...complaints),
    pair: () => (chosen().length === 2 ? places : null),
    params: () => places.map(vertices.param),
    prompt() {
      if (!chosen().length) return "Pick two sites";
      return places[0] === places[1] ? "Choose two different sites" : "Pick a second site";
    },
    /**
     * Lets the sites of the picture be picked.
     * @param {boolean} showsChoice
     */
    offer: (showsChoice) => board.offer(vertices.choices(showsChoice ? places : []), { pick }),
  };
}
